from django.conf import settings
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

import frontend.urls
from lessons import drill_api
from lessons.api import PracticeView

from . import views

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/practice/", PracticeView.as_view()),
    path("api/v1/drills/", drill_api.ProgressView.as_view()),
    path("api/v1/drills/mistakes/", drill_api.MistakesView.as_view()),
    path("api/v1/drills/next/", drill_api.NextView.as_view()),
    path("api/v1/drills/upcoming/", drill_api.UpcomingView.as_view()),
    path("api/v1/drills/<str:drill_id>/result/", drill_api.ResultView.as_view()),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path(
        "api/docs/",
        SpectacularSwaggerSplitView.as_view(template_name="frontend/site/api_docs.html"),
        name="api-docs",
    ),
    *frontend.urls.urlpatterns,  # Django does not let language prefixes be included
]
if settings.ADMIN:
    from .desk.site import desk

    urlpatterns.append(path("admin/", desk.urls))

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
