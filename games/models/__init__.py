"""What is stored. The text formats in these rows are described in docs/architecture.md."""

from .challenges import Challenge as Challenge
from .challenges import Entry as Entry
from .challenges import Removal as Removal
from .deals import DailyDeal as DailyDeal
from .deals import ReservedDeal as ReservedDeal
from .deals import WinnableDeal as WinnableDeal
from .games import COUNTERS as COUNTERS
from .games import Game as Game
from .games import GameQuerySet as GameQuerySet
from .games import Move as Move
from .games import Receipt as Receipt
from .jobs import Job as Job
from .modes import mode as mode
from .players import Credential as Credential
from .players import Database as Database
from .players import FormerDevice as FormerDevice
from .players import Player as Player
from .results import DealTally as DealTally
from .results import PublicResult as PublicResult
from .results import Result as Result
from .results import SiteResult as SiteResult
from .reviews import Analysis as Analysis
from .reviews import Mistake as Mistake
from .reviews import WinningLine as WinningLine
