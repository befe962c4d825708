"""A language model of random weights, in a real llama.cpp server.

It is a true peer for the protocol, and the worst of jurors: the server's grammar makes its replies
fit the schema, and they have nothing to do with the contract.
"""

import socket
import subprocess
from contextlib import contextmanager
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import gguf
import numpy as np

from tests.support.processes import eventually

WIDTH, HEADS, CONTEXT = 32, 1, 16_384
SPECIAL = ("<unk>", "<s>", "</s>")
CHAT = "{% for m in messages %}{{ m['role'] }}: {{ m['content'] }}\n{% endfor %}assistant: "
# Left to chance, it would go on with a string or a list until it was cut off, and never vote.
LEANINGS = {'"': 7.0, "]": 3.0, "}": 3.0, ",": 3.0, " ": -5.0, "\n": -5.0, "\t": -5.0}


def write_model(path):
    """One layer, and a token for each byte."""
    out = gguf.GGUFWriter(path, "llama")
    out.add_block_count(1)
    out.add_context_length(CONTEXT)
    out.add_embedding_length(WIDTH)
    out.add_feed_forward_length(WIDTH)
    out.add_head_count(HEADS)
    out.add_layer_norm_rms_eps(1e-5)
    out.add_tokenizer_model("llama")
    out.add_token_list([*SPECIAL, *(f"<0x{byte:02X}>" for byte in range(256)), "▁"])
    kinds = gguf.TokenType
    out.add_token_types(
        [kinds.UNKNOWN, kinds.CONTROL, kinds.CONTROL, *[kinds.BYTE] * 256, kinds.NORMAL]
    )
    out.add_chat_template(CHAT)
    for name, weights in _tensors(len(SPECIAL) + 257).items():
        out.add_tensor(f"{name}.weight", weights.astype(np.float32))
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()
    return path


def _tensors(tokens):
    random = np.random.default_rng(0)
    embedding, output = random.normal(0, 0.1, (2, tokens, WIDTH))
    # Every token has the same first coordinate, which so serves the output as a bias.
    embedding[:, 0], output[:, 0] = 1.0, 0.0
    for character, leaning in LEANINGS.items():
        output[len(SPECIAL) + ord(character), 0] = leaning / np.sqrt(WIDTH)
    squares = ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down")
    return {
        "token_embd": embedding,
        "output": output,
        **{n: np.ones(WIDTH) for n in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm")},
        **{f"blk.0.{name}": random.normal(0, 0.05, (WIDTH, WIDTH)) for name in squares},
    }


@contextmanager
def llama_server(model, name):
    """Yields the base URL."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address = f"http://127.0.0.1:{port}"
    command = ["llama-server", "--model", model, "--alias", name, "--host", "127.0.0.1"]
    command += ["--port", port, "--ctx-size", CONTEXT, "--parallel", 1, "--threads", 1]
    log = model.with_suffix(".log")
    with (
        log.open("wb") as output,
        subprocess.Popen(list(map(str, command)), stdout=output, stderr=output) as server,
    ):
        try:
            eventually(lambda: server.poll() is not None or _is_ready(address))
            assert server.poll() is None, log.read_text("utf-8", "replace")
            yield f"{address}/v1"
        finally:
            server.kill()


def _is_ready(address):
    try:
        with build_opener(ProxyHandler({})).open(f"{address}/health", timeout=5):
            return True
    except (URLError, ConnectionError, TimeoutError):
        return False
