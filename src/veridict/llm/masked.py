"""The caller that keeps personal data from a model, and puts it back into the reply."""

from collections.abc import Callable
from dataclasses import dataclass

from veridict.llm.asking import Caller, Draw, Prompt, R, Subject, T
from veridict.llm.contracts import with_data
from veridict.masking.known import Known
from veridict.masking.placeholders import Placeholders
from veridict.masking.rewriting import rewritten


@dataclass(frozen=True, slots=True)
class MaskedCaller:
    """A reply is held to the true text, so a quote that holds a placeholder still verifies."""

    caller: Caller
    known: Known
    """What the documents mark, since a prompt may show a name without the words that mark it."""

    def ask(
        self, prompt: Prompt[R], draw: Draw, subject: Subject, read: Callable[[R], T]
    ) -> T | None:
        placeholders = Placeholders([text for _, text in prompt.data], self.known)
        names = (name for name, _ in prompt.data)
        masked = with_data(prompt, dict(zip(names, placeholders.texts, strict=True)))
        return self.caller.ask(
            masked, draw, subject, lambda reply: read(rewritten(reply, placeholders.restore))
        )
