"""A challenge's page, which its link opens and unfurls as."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games import outages
from games.api.common import wording
from games.api.common.links import absolute, qr_code
from games.challenges.standings import path_of
from games.models import Entry

from .views import error_page, page


def challenge(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    try:
        host = Entry.objects.filter(challenge=challenge_id, host=True).first()
    except outages.DATABASE_DOWN:
        return error_page(request, 503, str(wording.UNAVAILABLE["database"]))
    if not host:
        return error_page(request, 404, _("There is no such challenge or entry."))
    link = absolute(request, path_of(challenge_id))  # each friend is offered their own language
    return page(
        request,
        "frontend/challenge/page.html",
        challenge_id=challenge_id,
        link=link,
        link_title=_("%(name)s’s challenge") % {"name": f"\u2068{host.name}\u2069"},
        qr=qr_code(link),
    )
