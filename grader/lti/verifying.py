"""Checking that a launch comes from a registered platform, just now, and is meant for us."""

import jwt
from pydantic import ValidationError

from grader.errors import UserError
from grader.lti.client import PlatformClient
from grader.lti.messages import LmsLaunch, LmsPerson
from grader.lti.platforms import origin_of

_SECONDS_OF_CLOCK_DRIFT = 30


class LaunchRefused(UserError):
    """A launch that signs nobody in. Its message is for whoever made it."""


def verified(client: PlatformClient, token: str, nonce: str, address: str) -> tuple[LmsLaunch, LmsPerson]:
    """The launch in an id token, and who made it. `nonce` is that of our login, and `address` is our own."""
    platform, claims = client.platform, _signed_claims(client, token)
    try:
        launch, person = LmsLaunch.model_validate(claims), LmsPerson.model_validate(claims)
    except ValidationError as error:
        lacking = str(error.errors()[0]["loc"][0]).rpartition("/")[2]
        raise LaunchRefused(f"It is not an LTI 1.3 launch from a course: see its `{lacking}`.") from error
    is_shared = isinstance(claims["aud"], list) and len(claims["aud"]) > 1
    if claims.get("azp", None if is_shared else platform.client_id) != platform.client_id:
        raise LaunchRefused("It is addressed to another tool.")
    if origin_of(launch.target) != origin_of(address):
        raise LaunchRefused(f"It is addressed to another site than {address}.")
    if launch.nonce != nonce:
        raise LaunchRefused("It answers another sign-in.")
    if launch.deployment not in platform.deployments:
        raise LaunchRefused(f"Its deployment, {launch.deployment[:80]}, is not registered.")
    if launch.is_choice and not platform.may_be_called_at(launch.return_url):
        raise LaunchRefused("It returns to a site that is not registered.")
    if not (launch.is_choice or launch.link):
        raise LaunchRefused("It does not say which link was followed.")
    return launch, person


def _signed_claims(client: PlatformClient, token: str) -> dict[str, object]:
    try:
        if not (key := client.public_key(jwt.get_unverified_header(token).get("kid"))):
            raise jwt.InvalidSignatureError
        return jwt.decode(
            token,
            key,
            algorithms=["RS256", "RS384", "RS512"],
            audience=client.platform.client_id,
            issuer=[client.platform.issuer],
            leeway=_SECONDS_OF_CLOCK_DRIFT,
            options={"require": ["exp", "iat", "sub"]},
        )
    except (jwt.ExpiredSignatureError, jwt.ImmatureSignatureError) as error:
        raise LaunchRefused("It has expired, or the clocks of the LMS and this server disagree.") from error
    except (jwt.InvalidAudienceError, jwt.InvalidIssuerError) as error:
        raise LaunchRefused("It is addressed to another tool, or comes from another site.") from error
    except jwt.MissingRequiredClaimError as error:
        raise LaunchRefused(f"It has no `{error.claim}`.") from error
    except jwt.PyJWTError as error:
        raise LaunchRefused("It is not signed by the LMS.") from error
