"""What races and tournaments share: a stored document, boards, scores and a feed."""
