from .analysis.calls import call as call
from .analysis.differences import compare_samples as compare_samples
from .analysis.ectopic import ectopic_agreement as ectopic_agreement
from .analysis.evaluation import evaluate as evaluate
from .analysis.evaluation import score_table as score_table
from .analysis.splits import compare_splits as compare_splits
from .app.notebook import to_holoviews as to_holoviews
from .errors import InputError as InputError
from .formats.bed import read_pairs as read_pairs
from .genome.band import Band as Band
from .genome.region import Region as Region
from .jobs.screen import screen as screen
from .jobs.variant_lists import read_variants as read_variants
from .models.model import Model as Model
from .plots.figure import save_figure as save_figure
from .plots.figure import to_matplotlib as to_matplotlib
from .plots.report import save_report as save_report
from .plots.view import View as View
from .study import Study as Study
from .verdict.verdict import Verdict as Verdict
from .workspace import Workspace as Workspace

__version__: str
