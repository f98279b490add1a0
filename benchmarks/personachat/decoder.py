"""The generative decoder p(u_t | z_i, u_{t-1}): a GRU that writes common words and can copy from the knowledge."""

import random
from pathlib import Path

import torch
from torch import Tensor, nn

from benchmarks.personachat.corpus import END, PAD, START, WIDTH, Tokens, Vocabulary

COMMON = 2000  # words that can be written without copying
HIDDEN = 192
LONGEST = 18  # tokens of a reply
BATCH = 64
TOP, HEAT = 10, 0.8
REPEATABLE = 25  # the commonest words, which alone may come twice in a reply


class Decoder(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.frozen = torch.from_numpy(vocabulary.vectors) * 8
        self.learned = nn.Embedding(COMMON + 1, WIDTH, padding_idx=COMMON)
        nn.init.normal_(self.learned.weight[:COMMON], std=0.2)
        self.utterance = nn.GRU(WIDTH, WIDTH, batch_first=True)
        self.knowledge = nn.GRU(WIDTH, WIDTH, batch_first=True)
        self.opening = nn.Linear(2 * WIDTH, HIDDEN)
        self.writer = nn.GRU(WIDTH, HIDDEN, batch_first=True)
        self.key = nn.Linear(3 * WIDTH, HIDDEN)
        self.mixer = nn.Linear(HIDDEN + 2 * WIDTH, WIDTH)
        self.gate = nn.Linear(HIDDEN + 2 * WIDTH, 1)
        self.bias = nn.Parameter(torch.zeros(COMMON))

    def embed(self, ids: Tensor) -> Tensor:
        return self.frozen[ids] + self.learned(ids.clamp(max=COMMON))

    def read(self, utterances: Tensor, knowledge: Tensor) -> tuple[Tensor, tuple[Tensor, ...]]:
        """The writer's first state, and the memory that it attends to."""
        rows, words = torch.arange(len(knowledge)), self.embed(knowledge)
        heard = self.utterance(self.embed(utterances))[0][rows, (utterances != PAD).sum(1) - 1]
        states = self.knowledge(words)[0]  # (batch, knowledge, WIDTH)
        known = states[rows, (knowledge != PAD).sum(1) - 1]
        before = nn.functional.pad(words, (0, 0, 1, -1))  # lets a copied word lead to the next one
        keys = self.key(torch.cat([states, words, before], -1)) / HIDDEN**0.5
        state = torch.tanh(self.opening(torch.cat([heard, known], -1)))
        return state[None], (keys, states, heard, knowledge == PAD)

    def write(self, previous: Tensor, state: Tensor, memory: tuple[Tensor, ...]) -> tuple[Tensor, Tensor, Tensor]:
        """The next word's probabilities: written (batch, steps, COMMON) and copied (batch, steps, knowledge)."""
        keys, states, heard, padding = memory
        outputs, state = self.writer(self.embed(previous), state)
        attention = (outputs @ keys.mT).masked_fill(padding[:, None], -1e9).softmax(-1)
        seen = torch.cat([outputs, attention @ states, heard[:, None].expand(-1, outputs.shape[1], -1)], -1)
        mixed = nn.functional.dropout(torch.tanh(self.mixer(seen)), 0.15, self.training)
        logits = nn.functional.linear(mixed, self.embed(torch.arange(COMMON)) / 2, self.bias)
        copying = torch.sigmoid(self.gate(seen))
        return (1 - copying) * logits.softmax(-1), copying * attention, state

    def loss(self, batch: list[tuple[Tokens, Tokens, Tokens]]) -> Tensor:
        utterances, knowledge, targets = (self._ids(list(column)) for column in zip(*batch, strict=True))
        previous = nn.functional.pad(targets, (1, -1), value=START)
        written, copied, _ = self.write(previous, *self.read(utterances, knowledge))
        matches = targets[..., None] == knowledge[:, None]  # (batch, steps, knowledge)
        chance = written.gather(-1, targets.clamp(max=COMMON - 1)[..., None])[..., 0] * (targets < COMMON)
        chance = chance + (copied * matches).sum(-1)
        sayable = (targets != PAD) & ((targets < COMMON) | matches.any(-1))
        return -(chance[sayable] + 1e-9).log().mean()

    @torch.inference_mode()
    def reply(self, utterances: list[Tokens], knowledge: list[Tokens]) -> list[Tokens]:
        """Samples each word from the TOP likeliest, at temperature HEAT."""
        source = self._ids(knowledge)
        state, memory = self.read(self._ids(utterances), source)
        choices = torch.cat([torch.arange(COMMON).expand(len(source), -1), source], 1)  # (batch, COMMON + knowledge)
        slots = torch.where(source < COMMON, source, COMMON + torch.arange(source.shape[1]))
        steps, ended = [torch.full((len(source), 1), START)], torch.zeros(len(source), 1, dtype=torch.bool)
        unsaid = torch.ones(choices.shape)
        while len(steps) <= LONGEST and not ended.all():
            written, copied, state = self.write(steps[-1], state, memory)
            chances = nn.functional.pad(written[:, 0], (0, source.shape[1])).scatter_add(1, slots, copied[:, 0])
            best, places = (chances * unsaid).topk(TOP)
            steps.append(choices.gather(1, places.gather(1, torch.multinomial(best ** (1 / HEAT), 1))))
            unsaid.masked_fill_(choices == steps[-1].where(steps[-1] >= REPEATABLE, PAD), 0)
            ended |= steps[-1] == END
        rows = [[*row, END] for row in torch.cat(steps[1:], 1).tolist()]
        return [tuple(self.vocabulary.words[word] for word in row[: row.index(END)]) for row in rows]

    def _ids(self, lines: list[Tokens]) -> Tensor:
        return torch.from_numpy(self.vocabulary.pad(lines))


def pretrained(vocabulary: Vocabulary, triples: list[tuple[Tokens, Tokens, Tokens]], cache: Path) -> Decoder:
    """Supervised pretraining. Turns with no knowledge teach the language; those with some are seen twice an epoch."""
    torch.manual_seed(0)
    decoder, stored = Decoder(vocabulary), cache / "decoder.pt"
    if not stored.exists():
        _fit(decoder, triples + [triple for triple in triples if triple[1]], epochs=7)
        torch.save(decoder.state_dict(), stored)
    decoder.load_state_dict(torch.load(stored))
    return decoder.eval()


def _fit(decoder: Decoder, triples: list[tuple[Tokens, Tokens, Tokens]], epochs: int) -> None:
    rng = random.Random(0)
    optimiser = torch.optim.AdamW(decoder.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, epochs=epochs, steps_per_epoch=len(triples) // BATCH + 1, pct_start=0.1
    )
    for epoch in range(epochs):
        ordered = sorted(triples, key=lambda triple: len(triple[2]) + 3 * rng.random())  # little padding in a batch
        batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
        rng.shuffle(batches)
        total = 0.0
        for batch in batches:
            loss = decoder.loss(batch)
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(decoder.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"decoder epoch {epoch + 1}: loss {total / len(batches):.3f}", flush=True)
