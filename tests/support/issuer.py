"""A loopback OAuth 2.0 issuer, with discovery and published keys.

with LoopbackIssuer() as issuer, serving(folder, **issuer.settings) as served:
    served.client(issuer.token("jane", email="jane@firm.example", email_verified=True))
"""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, rsa

AUDIENCE = "veridict"


class SigningKey:
    def __init__(self, algorithm="ES256"):
        self.id = uuid4().hex
        self.algorithm = algorithm
        self.private = (
            ec.generate_private_key(ec.SECP256R1())
            if algorithm == "ES256"
            else rsa.generate_private_key(65537, 2048)
        )

    @property
    def jwk(self):
        family = jwt.get_algorithm_by_name(self.algorithm)
        return family.to_jwk(self.private.public_key(), as_dict=True) | {"kid": self.id}


class LoopbackIssuer:
    """Signs with the last of `keys`. `pages` maps each path to the function that answers it."""

    def __init__(self):
        self.keys = [SigningKey()]
        self.down = False
        self.requests = []
        self.pages = {
            "/.well-known/openid-configuration": lambda: {
                "issuer": self.url,
                "jwks_uri": f"{self.url}/keys",
            },
            "/keys": lambda: {"keys": [key.jwk for key in self.keys]},
        }
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.issuer = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def settings(self):
        return {"oidc_issuer": self.url, "oidc_audience": AUDIENCE}

    def claims(self, subject="jane", *, lasts=600, **claims):
        """A claim given as None is left out."""
        usual = {"iss": self.url, "aud": AUDIENCE, "sub": subject, "exp": int(time.time()) + lasts}
        return {name: value for name, value in (usual | claims).items() if value is not None}

    def token(self, subject="jane", *, key=None, **claims):
        key = key or self.keys[-1]
        payload = self.claims(subject, **claims)
        return jwt.encode(payload, key.private, key.algorithm, {"kid": key.id})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        issuer = self.server.issuer
        issuer.requests.append(self.path)
        if issuer.down or self.path not in issuer.pages:
            self.send_error(503 if issuer.down else 404)
            return
        body = json.dumps(issuer.pages[self.path]()).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
