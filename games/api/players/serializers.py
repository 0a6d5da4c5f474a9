"""What the routes of a player, their devices and their tokens accept and answer."""

from functools import partial
from typing import Any

from rest_framework import serializers as s

from games.api.common.fields import BoundedList, Choice, device_zone_field, zone_name_field
from games.api.common.serializers import Body, Repeatable, Reply, passes_used, report_times
from games.api.common.snapshot import Snapshot
from games.engine.ruleset import DRAW_MODES
from games.players import practice
from games.players.devices import Owner
from games.players.options import OPTIONS, Option
from games.players.progress import COURSE_ID, MISTAKE_ID

MAX_HELD = 50


def _field_of(option: Option) -> s.Field[Any, Any, Any, Any]:
    plain = zone_name_field if option.is_zone else s.BooleanField
    kind = partial(Choice, list(option.choices)) if option.choices else plain
    return kind(required=False, allow_null=option.default is None, help_text=option.help_text)


class Options(Body):
    locals().update({name: _field_of(option) for name, option in OPTIONS.items()})


def held_field() -> BoundedList:
    text = "Every `device` that the caller holds games under."
    return BoundedList(s.UUIDField(), MAX_HELD, default=list, help_text=text)


class Visit(Body):
    held = held_field()
    device = s.UUIDField(
        required=False, allow_null=True, help_text="The one that an earlier reply named."
    )
    expires = s.BooleanField(
        default=False, help_text="Let this token, as a cookie does, end after 400 days unused."
    )
    tz = device_zone_field("Sets the option of this name.")


class NewPlayer(Body):
    bot = s.BooleanField(default=False, help_text="Marked in challenges, and in no public figure.")


class MeChange(Body):
    options = Options(required=False)


class NewToken(Body):
    scope = Choice(["read", "play"], default="read")


class NewLink(Body):
    recovery = s.BooleanField(default=False, help_text="Last until replaced or revoked.")


def code_field() -> s.CharField:
    return s.CharField(min_length=1, max_length=200)


class Code(Body):
    code = code_field()
    held = held_field()


class Join(Repeatable):
    code = code_field()
    keep_game = s.BooleanField(
        default=False, help_text="The caller's unfinished game goes on, and the other one ends."
    )
    merge = s.BooleanField(
        required=False,
        help_text="Bring the caller's games, and end their other credentials. Otherwise only this "
        "credential moves. By default, true unless they have another device or a recovery link.",
    )


class CurrentOptions(Reply, Options):
    pass


class Me(Reply):
    options = CurrentOptions()


class Joined(Me):
    merged = s.BooleanField(help_text="Whether the caller's games came along.")


class HeldDevice(Reply):
    device = s.UUIDField()
    owner = s.CharField(help_text=f"One of {', '.join(Owner)}. Later releases may add more.")
    reports = report_times()


class Session(Me):
    game = Snapshot(allow_null=True)
    device = s.UUIDField(help_text="The caller's credential, as me/devices/ lists it.")
    earlier = s.ChoiceField(
        ["same", "other", "gone"],
        allow_null=True,
        help_text="Whose the `device` in the request is: this player's, another's or nobody's.",
    )
    earliest = s.DateTimeField(help_text="No game can have been dealt before this.")
    now = s.DateTimeField()
    news = s.IntegerField(help_text="New results and rematches in the caller's challenges.")
    database = s.UUIDField(help_text="The same after a backup is restored.")
    held = HeldDevice(many=True)


class Token(Reply):
    token = s.CharField()


class TokenInfo(Reply):
    id = s.UUIDField()
    scope = s.ChoiceField(["read", "play"])
    created_at = s.DateTimeField()


class IssuedToken(TokenInfo, Token):
    pass


class Tokens(Reply):
    results = TokenInfo(many=True)


class Link(Reply):
    code = s.CharField()
    url = s.CharField()
    expires_at = s.DateTimeField(allow_null=True)
    qr = s.CharField(help_text="The URL as a QR code: an SVG image in a data: URI.")


class GameInPlay(Reply):
    draw = s.ChoiceField(DRAW_MODES)
    passes = passes_used()
    moves = s.IntegerField()
    origin = s.UUIDField()
    in_challenge = s.BooleanField()


class JoinPreview(Reply):
    own = s.BooleanField(help_text="The link is the caller's own player's.")
    game = GameInPlay(allow_null=True, help_text="The link's, if leaving it would cost something.")
    held = s.ListField(
        child=s.UUIDField(), help_text="Those of `held` that are the link's player's."
    )


class DeviceInfo(Reply):
    id = s.UUIDField()
    kind = s.ChoiceField(["browser", "owner", "recovery"])
    created_at = s.DateTimeField()
    renewed_at = s.DateTimeField()
    browser = s.CharField(allow_blank=True, help_text="Empty if it is not known, like the next.")
    system = s.CharField(allow_blank=True)


class Device(DeviceInfo):
    current = s.BooleanField()


class Devices(Reply):
    results = Device(many=True)


class Repeat(s.Serializer[Any]):
    """A drill that is to come back."""

    id = s.RegexField(f"^({COURSE_ID}|{MISTAKE_ID})$")
    due = s.IntegerField(min_value=0, max_value=2**40, help_text="In Unix seconds.")
    streak = s.IntegerField(min_value=0, max_value=len(practice.GAPS) - 1)

    def validate(self, attrs: dict[str, Any]) -> practice.Repeat:
        return practice.Repeat(**attrs)
