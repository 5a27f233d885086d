"""Small immediate-mode widgets on a pygame Surface. Nothing here knows about Life."""
