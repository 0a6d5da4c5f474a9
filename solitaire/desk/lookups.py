"""Finding a challenge or a player, and what the operator can do to one."""

import re
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.challenges import moderation
from games.models import Challenge, Credential, Entry, Game, Player
from games.players import erasure

ID = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


def log(request: HttpRequest, subject: Model | None, what: str, kind: int = CHANGE) -> None:
    """No name that a player typed goes in, since the log outlasts an erasure."""
    LogEntry.objects.create(
        user_id=request.user.pk or 0,
        content_type=get_content_type_for_model(subject) if subject else None,
        object_id=str(subject.pk) if subject else None,
        object_repr=str(subject or "background work"),
        action_flag=kind,
        change_message=what,
    )


def _id_in(text: str) -> UUID | None:
    found = ID.search(text)
    return UUID(found[0]) if found else None


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    """Django's forms would write around the product's locks and counts."""

    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False


class Challenges(ReadOnly):
    """None is listed until its link is given, as for anyone else."""

    list_display = ("id", "created_at", "closes_at")
    fields = ("start", "draw", "created_at", "starts_at", "closes_at")
    search_fields = ("id",)
    search_help_text = "Paste the challenge’s link."
    change_form_template = "desk/challenge.html"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return queryset.filter(pk=_id_in(search_term)), False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        challenge = context["original"]
        context["entries"] = challenge.entries.order_by("joined_at")
        context["is_open"] = challenge.closes_at > timezone.now()
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[Any]:
        close, remove_name = (
            self.admin_site.admin_view(require_POST(view))
            for view in (self._close, self._remove_name)
        )
        return [
            path("<uuid:challenge_id>/close/", close, name="close-challenge"),
            path("entries/<uuid:entry_id>/remove-name/", remove_name, name="remove-name"),
            *super().get_urls(),
        ]

    def _close(self, request: HttpRequest, challenge_id: UUID) -> HttpResponse:
        challenge = get_object_or_404(Challenge, pk=challenge_id)
        moderation.close(challenge_id)
        return self._done(request, challenge, "Closed the challenge.")

    def _remove_name(self, request: HttpRequest, entry_id: UUID) -> HttpResponse:
        entry = get_object_or_404(Entry, pk=entry_id)
        moderation.remove_name(entry)
        return self._done(
            request, entry.challenge, f"Removed the name of player {entry.player_id}."
        )

    def _done(self, request: HttpRequest, challenge: Challenge, what: str) -> HttpResponse:
        log(request, challenge, what)
        messages.success(request, what)
        return redirect("admin:games_challenge_change", challenge.pk)


class Players(ReadOnly):
    list_display = fields = ("id", "created_at", "last_played", "game_count")
    search_fields = ("id",)
    search_help_text = (
        "Give the player’s number, the link to one of their games, or the id of a game or a device "
        "from their download."
    )
    change_form_template = "desk/player.html"

    @admin.display(description="Last played")
    def last_played(self, player: Player) -> object:
        return player.day

    @admin.display(description="Games")
    def game_count(self, player: Player) -> int:
        return player.games.filter(started_at__isnull=False).count()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.filter(closed_at=None)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if number := re.fullmatch("(?:player )?([0-9]{1,18})", search_term.strip().lower()):
            return queryset.filter(pk=number[1]), False
        own = _id_in(search_term)
        owners = [
            player_id
            for model in (Game, Credential)
            for player_id in model.objects.filter(pk__in=[own]).values_list("player", flat=True)
        ]
        return queryset.filter(pk__in=owners), False

    def get_urls(self) -> list[Any]:
        erase = self.admin_site.admin_view(self._erase)
        return [path("<int:player_id>/erase/", erase, name="erase-player"), *super().get_urls()]

    def _erase(self, request: HttpRequest, player_id: int) -> HttpResponse:
        player = get_object_or_404(self.get_queryset(request), pk=player_id)
        if request.method != "POST":
            asked = {
                "title": f"Erase {player}?",
                "player": player,
                "games": self.game_count(player),
            }
            return render(request, "desk/erase.html", self.admin_site.each_context(request) | asked)
        log(request, player, f"Erased {player}.", DELETION)  # first, since the rest can be resumed
        with suppress(Player.DoesNotExist):
            erasure.erase(player_id)
        messages.success(request, f"Erased {player}.")
        return redirect("admin:index")


class Log(ReadOnly):
    list_display = ("action_time", "user", "object_repr", "change_message")
    list_display_links = None
    fields = list_display
