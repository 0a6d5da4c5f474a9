from django.urls import include, path

from .challenges import views as challenges
from .games import command_views as commands
from .games import sync_views as sync
from .games import views as games
from .players import owner_views as ownership
from .players import views as players
from .reviews import views as reviews
from .stats import trophies
from .stats import views as stats

game_routes = [
    path("sync/", sync.SyncView.as_view()),
    path("record/", sync.RecordView.as_view()),
    path("", games.GameView.as_view()),
    path("moves/", games.LineView.as_view()),
    path("move/", commands.MoveView.as_view()),
    path("undo/", commands.UndoView.as_view()),
    path("redo/", commands.RedoView.as_view()),
    path("finish/", commands.FinishView.as_view()),
    path("resign/", commands.ResignView.as_view()),
    path("pause/", commands.PauseView.as_view()),
    path("resume/", commands.ResumeView.as_view()),
    path("clock/", commands.ClockView.as_view()),
    path("hint/", reviews.HintView.as_view()),
    path("coach/", reviews.CoachView.as_view()),
    path("replay/", reviews.ReplayView.as_view()),
    path("review/", reviews.ReviewView.as_view()),
    path("analysis/", reviews.AnalysisView.as_view()),
]

challenge_routes = [
    path("", challenges.ChallengeView.as_view()),
    path("join/", challenges.JoinView.as_view()),
    path("start/", challenges.StartView.as_view()),
    path("play/", challenges.PlayView.as_view()),
    path("rematch/", challenges.RematchView.as_view()),
    path("seen/", challenges.SeenView.as_view()),
    path("entries/<uuid:entry_id>/", challenges.EntryView.as_view()),
    path("entries/<uuid:entry_id>/replay/", challenges.EntryReplayView.as_view()),
]

urlpatterns = [
    path("games/<uuid:game_id>/", include(game_routes)),
    path("games/", games.GamesView.as_view()),
    path("games/current/", games.CurrentGameView.as_view()),
    path("games/current/record/", sync.CurrentRecordView.as_view()),
    path("deals/read/", games.ReadDealView.as_view()),
    path("deals/reserve/", sync.ReserveView.as_view()),
    path("challenges/", challenges.ChallengesView.as_view()),
    path("challenges/preview/", challenges.PreviewView.as_view()),
    path("challenges/news/", challenges.NewsView.as_view()),
    path("challenges/<uuid:challenge_id>/", include(challenge_routes)),
    path("session/", players.SessionView.as_view()),
    path("players/", players.PlayersView.as_view()),
    path("me/", players.MeView.as_view()),
    path("me/tokens/", ownership.TokensView.as_view()),
    path("me/tokens/<uuid:credential_id>/", ownership.TokenView.as_view()),
    path("me/links/", ownership.LinksView.as_view()),
    path("me/join/preview/", ownership.JoinPreviewView.as_view()),
    path("me/join/", ownership.JoinView.as_view()),
    path("me/devices/", ownership.DevicesView.as_view()),
    path("me/devices/<uuid:credential_id>/", ownership.DeviceView.as_view()),
    path("me/export/", ownership.ExportView.as_view()),
    path("me/import/", ownership.ImportView.as_view()),
    path("stats/reset/", ownership.ResetView.as_view()),
    path("stats/", stats.StatsView.as_view()),
    path("stats/timeline/", stats.TimelineView.as_view()),
    path("stats/mistakes/", stats.MistakesView.as_view()),
    path("stats/progress/", stats.ProgressView.as_view()),
    path("stats/daily/", stats.DailyView.as_view()),
    path("stats/trophies/", trophies.TrophiesView.as_view()),
    path("stats/trophies/seen/", trophies.TrophiesSeenView.as_view()),
    path("stats/days/<str:day>/", stats.DayView.as_view()),
    path("stats/site/", stats.SiteView.as_view()),
    path("stats/deals/<str:number>/", stats.DealView.as_view()),
]
