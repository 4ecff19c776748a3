"""Who holds each seat: joining, being away, handing over, and the keys that go with those."""
