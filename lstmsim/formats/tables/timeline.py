"""The time of each step of a series that came from a table."""

from dataclasses import dataclass

import numpy as np

from lstmsim.support.arrays import Array


@dataclass(frozen=True, eq=False)
class TimeIndex:
    labels: Array
    """Each step's time as the file writes it, for an axis or an export."""
    times: Array | None
    """A datetime64 for each step, as the file's clock showed it. None where the file gives no
    calendar dates (times of day, plain numbers), or leaves open which is the day and the month."""

    def jumps(self) -> int:
        """How often a time is left out, so that two rows are further apart than usual."""
        if self.times is None or len(times := np.unique(self.times)) < 3:
            return 0
        steps, days = np.diff(times), times.astype("M8[D]")
        if np.median(steps) == np.timedelta64(1, "D") and np.is_busday(days).all():
            steps = np.busday_count(days[:-1], days[1:])
        return int((steps > 1.5 * np.median(steps)).sum())

    def continued(self, count: int) -> Array | None:
        """The next `count` times at the usual spacing: by months, by weekdays or by the clock."""
        if self.times is None or len(times := np.unique(self.times[-500:])) < 2:
            return None
        ahead, step = np.arange(1, count + 1), np.sort(np.diff(times))[(len(times) - 2) // 2]
        day, days, months = np.timedelta64(1, "D"), times.astype("M8[D]"), times.astype("M8[M]")
        if step >= 28 * day and (np.diff(months).astype(int) > 0).all():
            month = np.timedelta64(1, "M")
            later = months[-1] + ahead * int(np.median(np.diff(months).astype(int))) * month
            last_days = (later + month).astype("M8[D]") - day
            if ((days + day).astype("M8[M]") > months).all():
                return np.asarray(last_days, times.dtype)
            if len(np.unique(times - months)) == 1:
                same_days = later + (times[-1] - months[-1])
                month_ends = last_days + (times[-1] - days[-1])
                return np.asarray(np.minimum(same_days, month_ends), times.dtype)
        if step == day and len(days) > 5 and np.is_busday(days).all():
            return np.asarray(np.busday_offset(days[-1], ahead) + (times[-1] - days[-1]))
        return np.asarray(times[-1] + ahead * step)
