"""The set phrases with which the parts of an agreement open."""

import re

RECITAL = re.compile(r"WHEREAS\b|Whereas\b")
RECITALS_HEADING = re.compile(
    r"(?:recitals?|background|preamble|w ?i ?t ?n ?e ?s ?s ?e ?t ?h|parties|between|whereas"
    r"|preliminary statements?)\W*$",
    re.IGNORECASE,
)
WORDS_OF_AGREEMENT = re.compile(
    r"""now,?\ therefore
    | \b(?:agrees?|agreed)(?:\ \w+){0,6}\ (?:as\ follows|the\ following(?:\ terms)?)\W*$
    | ^(?:agreed\ terms|operative\ provisions|it\ is\ (?:hereby\ )?agreed)\W*$""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
PREAMBLE = re.compile(
    r"\b(?:is|are) (?:hereby )?(?:made|entered into|dated)\b|\bby and (?:between|among)\b"
    r"|\bdated as of\b.{0,200}\b(?:between|among)\b|^Dear\b|\bAgreement\b.{0,120} is between\b",
    re.IGNORECASE | re.MULTILINE,
)
TESTIMONIUM = re.compile(
    r"""in\ witness\ (?:where|there|of\ which) | as\ witness\b
    | (?:executed|signed)(?:\ and\ delivered)?\ (?:as\ a\ deed|by\b|for\ and\ on\ behalf)
    | (?:the\ parties|each\ party)\b[^.]{0,60}\ ha(?:ve|s)\ (?:duly\ )?(?:executed|signed|caused)
        \ this\b[^.]{0,160}\b(?:date|day|above|below|representatives?)\b
    | this\ (?:agreement|deed)\ has\ been\ (?:entered\ into|executed)\ [^.]{0,60}\ the\ date
    | (?:very\ truly\ yours|yours\ (?:very\ )?(?:truly|sincerely|faithfully)|sincerely)\b
    | (?:acknowledged|accepted|agreed)(?:\ to)?\ and\ (?:agreed|accepted)\b
    | signatures?(?:\ page)?:?$""",
    re.IGNORECASE | re.VERBOSE,
)
SIGNATURE_LINE = re.compile(r"/s/|\b(?:By|BY|Signature|Signed): ?(?:_|$)|^By:", re.MULTILINE)
OPERATIVE_WORDS = re.compile(
    r"\b(?:shall|must|will|may not|agrees?|hereby|provided that|notwithstanding|this section)\b",
    re.IGNORECASE,
)
DEFINING_VERB = (
    r"(?:(?:shall|will)\ )?(?:means?|ha(?:s|ve)\ the\ (?:\w+\ )?meanings?|refers?\ to|includes?"
    r"|(?:is|are|be)\ defined|be\ deemed\ to\ mean)\b"
)
DEFINITION_ENTRY = re.compile(
    rf"""(?:(?:An?|The(?:\ term)?)\ )?[“"‘']\ ?(?P<quoted>[^“”"\n]{{1,80}}?)[,.]?\ ?[”"’']
        (?: [^.;\n]{{0,120}}?\b{DEFINING_VERB} | \ ?[:\t–—-] | \ (?:is|are|shall\ be)\b )
    | (?P<bare>[A-Z][\w’'&/-]*(?:\ (?:[A-Z][\w’'&/-]*|of|and)){{0,5}}):?\s
        (?:shall\ mean|means|(?:has|shall\ have)\ the\ meaning)\b""",
    re.VERBOSE,
)
