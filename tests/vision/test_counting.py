"""Counting pawns from one reading to the next."""

import numpy as np

from tests.vision.table import LAYOUTS, Table
from vision.counting import PawnCounter
from vision.inks import first_palette
from vision.locate import find_board
from vision.logged import Logged
from vision.pawn_reader import Conditions
from vision.table_maps import TableMaps


def test_a_colour_that_a_hand_hid_whole_is_counted_again():
    table, others = Table(), {"yellow": [5], "green": [8]}
    whole, hidden = table.picture(*table.pawns(red=[3], **others)), table.picture(*table.pawns(**others))
    placement = find_board(whole, [LAYOUTS["cross40"]])
    counter = PawnCounter(placement.layout, first_palette(whole, placement))

    def count(picture, **now):
        maps = TableMaps(picture, placement)
        maps.read(picture, everywhere := np.ones_like(maps.in_view), again=everywhere)
        return round(counter.count(picture, placement, maps, Conditions(stirred=True, **now)).sum())

    assert count(whole, hands=False, is_whole=True) == 12
    assert count(hidden, hands=False, is_whole=False) == 8
    assert count(whole, hands=True, is_whole=False) == 12


def test_the_quick_count_does_not_serve_until_it_has_seen_every_players_pawn():
    table = Table(seed=None)
    picture = table.picture(*table.pawns(red=[3], yellow=[5]))
    placement = find_board(picture, [LAYOUTS["cross40"]])
    maps = TableMaps(picture, placement)
    maps.read(picture, everywhere := np.ones_like(maps.in_view), again=everywhere)

    def serves(logged):
        counter = PawnCounter(placement.layout, first_palette(picture, placement))
        counter.expect(logged)
        counter.count(picture, placement, maps, Conditions(stirred=True, hands=False, is_whole=True))
        return counter.is_easy

    assert (serves(None), serves(Logged(dict.fromkeys(range(4), (0, 0, 0, 0))))) == (True, False)
