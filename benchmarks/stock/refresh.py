"""A plain loop that fetches, extracts, parses and embeds articles. It keeps no frames, stories or search index."""

import io
import sqlite3
import time

import feedparser
import httpx
import spacy
import trafilatura
from sentence_transformers import SentenceTransformer


def load(spacy_model):
    nlp, encoder = spacy.load(spacy_model), SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    encoder.encode([nlp("Warm up.").text])
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE articles (url, title, text, vectors)")

    def refresh(feeds):
        """Articles, words and seconds."""
        count, words, started = 0, 0, time.perf_counter()
        with httpx.Client(trust_env=False) as client:
            for feed in feeds:
                for entry in feedparser.parse(io.BytesIO(client.get(feed).content)).entries:
                    text = trafilatura.extract(client.get(entry.link).text) or entry.summary
                    vectors = encoder.encode([sentence.text for sentence in nlp(f"{entry.title}\n\n{text}").sents])
                    row = entry.link, entry.title, text, vectors
                    database.execute("INSERT INTO articles VALUES (?, ?, ?, ?)", row)
                    count, words = count + 1, words + len(text.split())
        return count, words, time.perf_counter() - started

    return refresh
