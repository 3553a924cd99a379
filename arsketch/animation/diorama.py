"""All the models on one sheet: lays them out whenever they change, and sends creatures on trips that cross nothing."""

from collections.abc import Mapping
from random import Random

import numpy as np

from arsketch.animation.animator import Animator, PosedModel
from arsketch.animation.facing import face_viewer
from arsketch.animation.footprints import ANGLE, BOTTOM, CENTER, HALVES, overhang, paper_halves, penetration
from arsketch.animation.layout import arrange, in_picture
from arsketch.animation.trips import YAW, Planner
from arsketch.geometry import Sighting
from arsketch.sheet.page_layout import page_layout

FIRST_REST_S, REST_S = (3.0, 4.5), (2.5, 6.0)  # the shortest and the longest time at home
RETRY_S = 0.5  # after no free way was found
PUT_DOWN_ABOVE, HELD_UP_BELOW = 0.45, 0.25  # of `Facing.upright`, with a gap so that an unsteady hand changes nothing
SLIMMING = 0.85  # a creature does not fill its footprint's corners
PATH_STRIDE = 3  # every third row of a path is checked


class Diorama:
    """With `stay`, creatures keep to their places. The same calls always give the same poses."""

    def __init__(self, stay: bool = False) -> None:
        self._stay = stay
        self._held_up: bool | None = None
        self._arranged: list[object] = []
        self._schedules: dict[Animator, tuple[Random, float]] = {}  # with the time at which to try its next trip

    def pose(self, animators: Mapping[int, Animator], time: float, sighting: Sighting) -> list[PosedModel]:
        """Advance the animators to `time`. Each one's key seeds its trips."""
        upright = face_viewer((0, 0), sighting.pose).upright
        self._held_up = upright < (HELD_UP_BELOW if self._held_up is False else PUT_DOWN_ABOVE)
        state = [self._held_up, *((one, one.placement) for one in animators.values())]
        if state != self._arranged:
            self._arranged = state
            self._rearrange(animators, sighting)
        if not self._stay:
            self._start_a_trip(time, sighting)
        return [one.pose(time, sighting.pose) for one in animators.values()]

    def _rearrange(self, animators: Mapping[int, Animator], sighting: Sighting) -> None:
        def first_schedule(seed: int, born: float) -> tuple[Random, float]:
            random = Random(seed)
            return random, born + random.uniform(*FIRST_REST_S)

        self._schedules = {
            one: self._schedules.get(one) or first_schedule(seed, one.placement.born) for seed, one in animators.items()
        }
        everyone = list(self._schedules)
        for one in everyone:
            one.face(sighting.pose)
        for one, stance in zip(
            everyone, arrange(everyone, sighting, bool(self._held_up)) if everyone else (), strict=True
        ):
            one.move_to(stance)
        for one in everyone:
            if one.travelling and not (planner := self._planner(one, sighting, in_view=False)).is_free(one.path_ahead):
                one.set_off(planner.way_home(one.offset))

    def _start_a_trip(self, time: float, sighting: Sighting) -> None:
        """Planning takes a few milliseconds, so only the one that has waited longest may try in a frame."""
        due = [one for one, (_, at) in self._schedules.items() if at <= time and one.model.locomotion != "none"]
        if ready := [one for one in due if not one.travelling]:
            animator = min(ready, key=lambda one: self._schedules[one][1])
            random = self._schedules[animator][0]
            if trip := self._planner(animator, sighting).outing():
                animator.set_off(trip)
            self._schedules[animator] = random, time + (trip.duration_s + random.uniform(*REST_S) if trip else RETRY_S)

    def _planner(self, animator: Animator, sighting: Sighting, in_view: bool = True) -> Planner:
        """Its paths stay on the paper and `in_view`, and clear of the others' homes and paths."""
        others = [self._swept(one, one.path_ahead) for one in self._schedules if one is not animator]
        obstacles = np.vstack([np.empty((0, 7)), *others])
        here = self._swept(animator, animator.offset[None])
        obstacles = obstacles[penetration(here, obstacles)[0][0] <= 0]  # it may walk out of what it is in already
        paper, roaming = paper_halves(sighting), np.divide(page_layout(sighting.page_mm).roaming_mm, 2)
        allowed_overhang = overhang(self._swept(animator, np.zeros((1, 4))), paper)[0]
        roaming = np.maximum(roaming, np.abs(animator.stance[:2]) + 10)
        if animator.model.locomotion == "fly":
            allowed_overhang, roaming = allowed_overhang + animator.length_mm / 3, paper

        def is_free(path: np.ndarray) -> bool:
            swept = self._swept(animator, path)
            if (overhang(swept, paper) > allowed_overhang).any() or (np.abs(swept[:, CENTER]) > roaming).any():
                return False
            if in_view:
                feet = np.vstack([swept[:, CENTER].T, swept[:, BOTTOM]])
                if not in_picture(
                    np.hstack([feet, feet + animator.to_top_mm(sighting.pose)[:, None]]), sighting, margin=0
                ):
                    return False
            # Most obstacles are far from a path, and this is much quicker than the exact test.
            reach = np.hypot(*swept[0, HALVES]) + np.hypot(*obstacles[:, HALVES].T)
            near = (np.linalg.norm(swept[:, None, CENTER] - obstacles[:, CENTER], axis=2) < reach).any(axis=0)
            return not (near.any() and (penetration(swept, obstacles[near])[0] > 0).any())

        random = self._schedules[animator][0]
        return Planner(
            animator.model.locomotion, animator.length_mm, animator.speed_mm_s, animator.bearing, is_free, random
        )

    def _swept(self, animator: Animator, path: np.ndarray) -> np.ndarray:
        """The (n, 7) footprints along an (m, 4) path."""
        rows = path[::-PATH_STRIDE]
        footprints = np.tile(animator.footprint(animator.stance, bool(self._held_up)), (len(rows), 1))
        footprints[:, CENTER] += rows[:, :2]
        if not self._held_up:
            footprints[:, ANGLE] += rows[:, YAW]
        if animator.model.locomotion != "none":
            footprints[:, HALVES] *= SLIMMING
        return footprints
