"""A loopback OAuth 2.0 issuer, with discovery, published keys and a page to sign in at.

with LoopbackIssuer() as issuer, serving(folder, **issuer.settings) as served:
    served.client(issuer.token("jane", email="jane@firm.example", email_verified=True))
"""

import base64
import hashlib
import html
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit
from uuid import uuid4

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, rsa

AUDIENCE = "veridict"
CLIENT_ID, CLIENT_SECRET = "veridict-web", "a secret: 100% +"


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
    """Signs with the last of `keys`. `pages` maps each path to the function that answers it.

    Whoever signs in at its page gets an id token with the claims in `person`.
    """

    def __init__(self):
        self.keys = [SigningKey()]
        self.down = False
        self.requests = []
        self.person = {"subject": "jane"}
        self.profile = {}
        self.client_secret = CLIENT_SECRET
        self.auth_methods = ["client_secret_basic"]
        self._codes = {}
        self.pages = {
            "/.well-known/openid-configuration": lambda: {
                "issuer": self.url,
                "jwks_uri": f"{self.url}/keys",
                "authorization_endpoint": f"{self.url}/authorize?tenant=firm",
                "token_endpoint": f"{self.url}/token",
                "userinfo_endpoint": f"{self.url}/userinfo",
                "token_endpoint_auth_methods_supported": self.auth_methods,
            },
            "/userinfo": lambda: self.profile,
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

    @property
    def sign_in_settings(self):
        client = {"oidc_client_id": CLIENT_ID, "oidc_client_secret": self.client_secret}
        return {"oidc_issuer": self.url, **client}

    def approve(self, url):
        """Where a browser that came with this authorization request is sent back to."""
        asked, code = dict(parse_qsl(urlsplit(url).query)), uuid4().hex
        fixed = [asked[name] for name in ("tenant", "response_type", "code_challenge_method")]
        assert fixed == ["firm", "code", "S256"] and "openid" in asked["scope"].split()
        self._codes[code] = asked
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def redeem(self, form, authorization):
        """The tokens, or None if anything is amiss."""
        client = [form.get("client_id"), form.get("client_secret")]
        if self.client_secret and "client_secret_basic" in self.auth_methods:
            basic = base64.b64decode(authorization.removeprefix("Basic ")).decode()
            client = [unquote(part) for part in basic.split(":")]
        asked = self._codes.pop(form["code"], None)
        digest = hashlib.sha256(form["code_verifier"].encode()).digest()
        proof = base64.urlsafe_b64encode(digest).decode().rstrip("="), form["redirect_uri"]
        if not asked or proof != (asked["code_challenge"], asked["redirect_uri"]):
            return None
        if client != [CLIENT_ID, self.client_secret]:
            return None
        claims = {"aud": asked["client_id"], "nonce": asked["nonce"]} | self.person
        return {"id_token": self.token(**claims), "access_token": uuid4().hex}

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
        if issuer.down:
            self.send_error(503)
        elif self.path.startswith("/authorize?"):
            link = f'<a href="{html.escape(issuer.approve(self.path))}">Approve</a>'
            self._send(f'<!doctype html><link rel="icon" href="/keys">{link}', "text/html")
        elif self.path in issuer.pages:
            self._send(json.dumps(issuer.pages[self.path]()))
        else:
            self.send_error(404)

    def do_POST(self):
        issuer = self.server.issuer
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if issuer.down:
            self.send_error(503)
        elif tokens := issuer.redeem(form, self.headers.get("Authorization", "")):
            self._send(json.dumps(tokens))
        else:
            self.send_error(400)

    def _send(self, text, kind="application/json"):
        body = text.encode()
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
