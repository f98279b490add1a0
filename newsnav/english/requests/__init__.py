"""The English of requests: what the words of a slot mean, and the word lists of the taggers."""
