"""What tokens cost: at the user's own prices, or at the list prices that genai-prices ships."""

from veridict.llm.models import Model
from veridict.llm.tokens import Tokens

_MILLION = 1_000_000


def cost_of(model: Model, tokens: Tokens) -> float | None:
    """In US dollars, or None. A list price holds only at the provider's own service."""
    if model.input_price is not None and model.output_price is not None:
        return (tokens.input * model.input_price + tokens.output * model.output_price) / _MILLION
    if not model.is_hosted:
        return None
    from genai_prices import Usage, calc_price

    usage = Usage(
        input_tokens=tokens.input,
        output_tokens=tokens.output,
        cache_read_tokens=min(tokens.cached, tokens.input),
    )
    try:
        # A model that is listed without a price for tokens comes to zero.
        return float(calc_price(usage, model.name, provider_id=model.provider).total_price) or None
    except LookupError:
        return None
