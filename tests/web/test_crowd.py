"""The line in which orders and renderings wait."""

import threading
import time

from campaign.web import crowd


def test_work_is_done_one_at_a_time_in_the_order_in_which_it_came(monkeypatch):
    monkeypatch.setattr(crowd, "LONGEST_WAIT", 60)
    line, done = crowd.Crowd(), []

    def work(number):
        with line.in_line():
            done.append(number)

    threads = [threading.Thread(target=work, args=(number,)) for number in range(1, 6)]
    with line.in_line():
        for length, thread in enumerate(threads, start=2):
            monkeypatch.setattr(crowd, "FULL_LINE", length)
            thread.start()
            while thread.is_alive() and not line.is_line_full():
                time.sleep(0.001)
        done.append(0)
    for thread in threads:
        thread.join()
    assert done == [0, 1, 2, 3, 4, 5]


def test_watchers_have_one_place_in_a_full_line(monkeypatch):
    monkeypatch.setattr(crowd, "LONGEST_WAIT", 0)
    monkeypatch.setattr(crowd, "FULL_LINE", 1)
    line = crowd.Crowd()
    with line.in_line():
        assert (line.is_line_full(), line.is_line_full(watching=True)) == (True, False)
        with line.in_line(watching=True):
            assert line.is_line_full(watching=True)
    assert not line.is_line_full()
