"""Referees ludo from the camera: of all that could have happened, it logs what best explains the table."""

from companion.referee.ludo.referee import LudoReferee
from companion.referee.ludo.seating import corners_of, pawns_of

__all__ = ["LudoReferee", "corners_of", "pawns_of"]
