"""The words of the domain: rules, boards, patterns and fates."""
