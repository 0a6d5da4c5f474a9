"""The desk's login and its front page."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from games.api.common import limits
from games.jobs import leases
from games.models import Challenge, Player
from games.stats import days
from solitaire import __version__

from . import chart, lookups

DAYS_SHOWN = 30
# Tries at logging in. Each takes a slow hash, so all addresses share a limit too.
LOGIN_SECONDS, LOGINS_AN_ADDRESS, LOGINS_IN_ALL = 300, 10, 100


class Desk(admin.AdminSite):
    site_header = site_title = f"Solitaire {__version__}"
    index_title = "Operator’s desk"
    index_template = "desk/index.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "POST":
            try:
                address = limits.network_of(request)
                limits.spend_allowance("logins", address, LOGINS_AN_ADDRESS, LOGIN_SECONDS)
                limits.spend_allowance("logins", "all", LOGINS_IN_ALL, LOGIN_SECONDS)
            except limits.RateLimitedError as error:
                text = f"There have been too many tries. Try again in {error.seconds} s."
                headers = {"Retry-After": error.seconds}
                return HttpResponse(text, "text/plain", status=429, headers=headers)
        return super().login(request, extra_context)

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        latest, jobs = days.latest(DAYS_SHOWN), leases.backlog()
        context = {
            "days": latest,
            "bars": chart.bars(latest),
            "chart_width": chart.STEP * DAYS_SHOWN,
            "chart_height": chart.HEIGHT,
            "most_players": max(day.players for day in latest),
            "jobs": jobs,
            "any_set_aside": any(each.set_aside for each in jobs),
            "being_erased_or_joined": Player.objects.filter(closed_at__isnull=False).count(),
        }
        return super().index(request, context)

    def get_urls(self) -> list[Any]:
        again = self.admin_view(require_POST(self._try_again))
        return [path("try-again/", again, name="try-again"), *super().get_urls()]

    def _try_again(self, request: HttpRequest) -> HttpResponse:
        lookups.log(request, None, f"Had {leases.set_aside().update(tries=0)} jobs tried again.")
        messages.success(request, "The jobs that were set aside are waiting again.")
        return redirect("admin:index")


desk = Desk()
desk.register(Challenge, lookups.Challenges)
desk.register(Player, lookups.Players)
desk.register(LogEntry, lookups.Log)
