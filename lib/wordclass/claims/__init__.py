"""The paper's claims, and the measures of them that several notebooks share."""
