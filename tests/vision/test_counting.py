"""Counting pawns from one reading to the next."""

from unittest.mock import patch

import numpy as np

from tests.vision.table import LAYOUTS, Table
from vision.board_view import BoardView
from vision.counting import PawnCounter
from vision.inks import first_palette
from vision.locate import find_board
from vision.logged import Logged
from vision.pawn_reader import Conditions
from vision.table_maps import TableMaps


def maps_of(picture, placement):
    maps = TableMaps(picture, placement)
    maps.read(picture, everywhere := np.ones_like(maps.in_view), again=everywhere)
    return maps


def test_a_colour_that_a_hand_hid_whole_is_counted_again():
    table, others = Table(), {"yellow": [5], "green": [8]}
    whole, hidden = table.picture(*table.pawns(red=[3], **others)), table.picture(*table.pawns(**others))
    placement = find_board(whole, [LAYOUTS["cross40"]])
    counter = PawnCounter(placement.layout, first_palette(whole, placement))

    def count(picture, **now):
        maps = maps_of(picture, placement)
        return round(counter.count(picture, placement, maps, Conditions(stirred=True, **now)).sum())

    assert count(whole, hands=False, is_whole=True) == 12
    assert count(hidden, hands=False, is_whole=False) == 8
    assert count(whole, hands=True, is_whole=False) == 12


def test_a_quick_count_that_lacks_a_pawn_is_checked_unless_a_hand_may_hide_it():
    table = Table(seed=None)
    whole, short = (table.picture(*table.pawns(red=[3], yellow=[5])[first:]) for first in (0, 1))
    placement = find_board(whole, [LAYOUTS["cross40"]])

    def careful_counts(is_whole):
        counter = PawnCounter(placement.layout, first_palette(whole, placement))
        counter.count(whole, placement, maps_of(whole, placement), Conditions(True, hands=False, is_whole=True))
        with patch.object(BoardView, "of", wraps=BoardView.of) as careful:
            counter.count(short, placement, maps_of(short, placement), Conditions(True, hands=True, is_whole=is_whole))
        return careful.call_count

    assert (careful_counts(is_whole=True), careful_counts(is_whole=False)) == (1, 0)


def test_the_quick_count_does_not_serve_until_it_has_seen_every_players_pawn():
    table = Table(seed=None)
    picture = table.picture(*table.pawns(red=[3], yellow=[5]))
    placement = find_board(picture, [LAYOUTS["cross40"]])
    maps = maps_of(picture, placement)

    def serves(logged):
        counter = PawnCounter(placement.layout, first_palette(picture, placement))
        counter.expect(logged)
        counter.count(picture, placement, maps, Conditions(stirred=True, hands=False, is_whole=True))
        return counter.is_easy

    assert (serves(None), serves(Logged(dict.fromkeys(range(4), (0, 0, 0, 0))))) == (True, False)
