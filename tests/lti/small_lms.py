"""A small LTI 1.3 platform on loopback, with made-up people. Like Moodle, it refuses a score that is not newer."""

import json
import logging
import secrets
import threading
import time
from datetime import datetime
from urllib.parse import urlencode

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from flask import Flask, abort, jsonify, render_template_string, request
from jwt.algorithms import RSAAlgorithm
from werkzeug.serving import make_server

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP = "https://purl.imsglobal.org/spec/lti-dl/claim/"
SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, INSTRUCTOR, ASSISTANT = f"{ROLE}#Learner", f"{ROLE}#Instructor", f"{ROLE}/Instructor#TeachingAssistant"
CLIENT = "client-7"
KEY, OTHER_KEY = (jwt.PyJWK(RSAAlgorithm.to_jwk(rsa.generate_private_key(65537, 2048), as_dict=True)) for _ in range(2))

_POST = """<form method="post" action="{{ to }}">{% for name, value in fields.items() %}
<input type="hidden" name="{{ name }}" value="{{ value }}">{% endfor %}</form><script>document.forms[0].submit()</script>"""


class Loopback:
    """Serves a WSGI app on a thread."""

    def __init__(self, app):
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        self.app, self.port = app, 0
        self.start()

    def start(self):
        self.server = make_server("127.0.0.1", self.port, self.app, threaded=True)
        self.port, self.address = self.server.port, f"http://127.0.0.1:{self.server.port}"
        self.thread = threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True)
        self.thread.start()

    def stop(self):
        if self.thread.is_alive():
            self.server.shutdown()
            self.thread.join()


class SmallLms(Loopback):
    """`on_score` is called with each score before it is stored, and `after_score` afterwards. Either may abort."""

    def __init__(self):
        self.people, self.columns, self.grades, self.scores, self.calls = {}, {}, {}, [], []
        self.tokens, self.stamps, self.key, self.kid = {}, {}, KEY, "first"
        self.on_score = self.after_score = lambda score: None
        self.tool_keys = self.tool = None
        app = Flask(__name__)
        app.before_request(lambda: self.calls.append(request.path))
        for rule, view in {
            "/mod/lti/certs.php": self._keys,
            "/mod/lti/token.php": self._token,
            "/mod/lti/auth.php": self._auth,
            "/page": lambda: f'<iframe src="/begin?{request.query_string.decode()}" width="700" height="600"></iframe>',
            "/begin": lambda: render_template_string(_POST, to=f"{self.tool}/lti/login", fields=self.login(**request.args)),
            "/chosen": self._chosen,
            "/members": self._members,
            "/columns": self._columns,
            "/columns/<name>/scores": self._score,
        }.items():  # fmt: skip
            app.add_url_rule(rule, rule, view, methods=["GET", "POST"])
        super().__init__(app)

    def enrol(self, user, name, email="", number="", roles=(LEARNER,), status="Active"):
        self.people[user] = {
            "name": name, "email": email, "lis_person_sourcedid": number, "roles": list(roles), "status": status
        }  # fmt: skip

    def login(self, user, link="hw"):
        """The fields with which a launch begins. With no link it is for deep linking."""
        target = f"{self.tool}/lti/{'launch' if link else 'choose'}"
        hints = {"login_hint": user, "lti_message_hint": json.dumps(link)}
        return {"iss": self.address, "client_id": CLIENT, "target_link_uri": target, **hints}

    def claims(self, asked, context="stat101"):
        """The launch that answers an authentication request."""
        wanted = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
        assert asked.items() >= (wanted | {"client_id": CLIENT, "redirect_uri": f"{self.tool}/lti/launch"}).items()
        person, link, now = self.people[asked["login_hint"]], json.loads(asked["lti_message_hint"]), int(time.time())
        grades = {"scope": [f"{SCOPE}lineitem", f"{SCOPE}score"], "lineitems": f"{self.address}/columns?type=1"}
        claims = {
            "iss": self.address,
            "aud": CLIENT,
            "sub": asked["login_hint"],
            "nonce": asked["nonce"],
            "iat": now,
            "exp": now + 60,
            "name": person["name"],
            "email": person["email"],
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}deployment_id": "1",
            f"{CLAIM}target_link_uri": f"{self.tool}/lti/launch",
            f"{CLAIM}roles": person["roles"],
            f"{CLAIM}lis": {"person_sourcedid": person["lis_person_sourcedid"]},
            f"{CLAIM}context": {"id": context, "title": context.upper()},
            "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": grades,
            "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice": {
                "context_memberships_url": f"{self.address}/members"
            },
        }
        if not link:
            settings = {"deep_link_return_url": f"{self.address}/chosen", "accept_types": ["ltiResourceLink"], "data": "kept"}  # fmt: skip
            return claims | {f"{CLAIM}message_type": "LtiDeepLinkingRequest", f"{DEEP}deep_linking_settings": settings}
        if link in self.columns:
            grades["lineitem"] = self._column_url(link)
        return claims | {
            f"{CLAIM}message_type": "LtiResourceLinkRequest",
            f"{CLAIM}resource_link": {"id": link},
            f"{CLAIM}custom": {"assignment": link},
        }

    def signed(self, claims):
        return jwt.encode(claims, self.key, "RS256", {"kid": self.kid})

    def _column_url(self, name):
        return f"{self.address}/columns/{name}?type=1"

    def _from_tool(self, token, audience):
        key = jwt.PyJWKSet.from_dict(self.tool_keys)[jwt.get_unverified_header(token)["kid"]]
        return jwt.decode(token, key, ["RS256"], audience=audience, issuer=CLIENT)

    def _keys(self):
        key = RSAAlgorithm.to_jwk(self.key.key.public_key(), as_dict=True)
        return {"keys": [key | {"kid": self.kid, "alg": "RS256"}]}

    def _auth(self):
        fields = {"state": request.args["state"], "id_token": self.signed(self.claims(request.args.to_dict()))}
        return render_template_string(_POST, to=request.args["redirect_uri"], fields=fields)

    def _token(self):
        self._from_tool(request.form["client_assertion"], request.url)
        self.tokens[token := secrets.token_hex(8)] = request.form["scope"].split()
        return {"access_token": token, "expires_in": 3600}

    def _need(self, scope):
        if not any(each.endswith(scope) for each in self.tokens.get(request.authorization.token, ())):
            abort(401)

    def _chosen(self):
        answer = self._from_tool(request.form["JWT"], self.address)
        assert (answer[f"{DEEP}data"], answer[f"{CLAIM}deployment_id"]) == ("kept", "1")
        (item,) = answer[f"{DEEP}content_items"]
        self.columns[item["custom"]["assignment"]] = item["lineItem"]
        return item

    def _members(self):
        """Two to a page."""
        self._need("contextmembership.readonly")
        start, members = int(request.args.get("from", 0)), [{"user_id": id, **p} for id, p in self.people.items()]
        more = f'<{self.address}/members?{urlencode({"from": start + 2})}>; rel="next"'
        return {"members": members[start : start + 2]}, {"Link": more} if members[start + 2 :] else {}

    def _columns(self):
        self._need("lineitem")
        return jsonify([{"id": self._column_url(name), **column} for name, column in self.columns.items()])

    def _score(self, name):
        self._need("score")
        if name not in self.columns:
            abort(404)
        score = request.get_json()
        assert (request.mimetype, request.args["type"]) == ("application/vnd.ims.lis.v1.score+json", "1")
        self.on_score(score)
        cell, stamp = (name, score["userId"]), datetime.fromisoformat(score["timestamp"]).timestamp()
        if stamp < self.stamps.get(cell, 0):
            abort(409)
        self.scores.append(score)
        self.stamps[cell] = stamp
        self.grades.pop(cell, None)
        if "scoreGiven" in score and score["gradingProgress"] == "FullyGraded":
            self.grades[cell] = score["scoreGiven"], score["scoreMaximum"]
        self.after_score(score)
        return ""
