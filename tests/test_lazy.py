from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from linreg.lazy import lazy


def test_one_visitors_work_does_not_wait_for_anothers():
    both = Barrier(2, timeout=5)

    class Work:
        @lazy
        def result(self):
            return both.wait()

    works = [Work(), Work()]
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(lambda work: work.result, works)) == [0, 1]
    assert sorted(work.result for work in works) == [0, 1]
