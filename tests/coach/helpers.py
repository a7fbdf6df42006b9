from tables.engine import Card


def cards(ranks):
    return [Card(rank, "S") for rank in ranks.replace("10", "T").split()]
