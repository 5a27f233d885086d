"""What a class can do together, apart from a lesson. Each folder here has one `KIND` of activity."""

from lifeedu.screens.classroom.activities import cells, contest, experiment, gallery

KINDS = {kind.name: kind for kind in (gallery.KIND, contest.KIND, experiment.KIND, cells.KIND)}
