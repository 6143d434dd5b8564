"""Bakugan's referee, which hears the mat and the camera."""

from companion.observations.bakugan import FieldLook
from companion.observations.mat import MatReport
from companion.referee.bakugan.joint import JointReferee
from companion.table.refereeing import RefereeKind

REFEREE = RefereeKind("bakugan", {"mat": MatReport, "field": FieldLook}, lambda _: JointReferee())
