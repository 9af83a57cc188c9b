"""From raw articles to one analysed batch of flat arrays."""
