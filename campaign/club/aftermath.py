"""What follows from a command beside its entries: the next deadline, and notices."""

from campaign.club import deadlines, refereeing
from campaign.club.campaign import Campaign
from campaign.club.notices import news
from campaign.engine.state import View
from campaign.store import outbox


def follow(campaign: Campaign, before: View) -> None:
    """Called once a transaction, however many commands it held. `before` is the public view as it began."""
    if deadlines.keep_time(campaign, before):
        outbox.withdraw(campaign.file, [news.OVERDUE])
    news.post(campaign, before)
    if campaign.rules.referee:
        refereeing.recall(campaign, before)
