"""The level model: a MiniLM encoder with heads for words, sentences and texts. Run it to write its tokenizer."""

import json
import sys
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from torch import Tensor, nn
from torch.nn import functional as F
from transformers import AutoModel

from layer import Layer

BASE = "sentence-transformers/all-MiniLM-L12-v2"
FEATURES = 12
VECTOR = 32
POSITIONS = 256
# Phrases are attributed through a second sentence head on this many layers, which costs a third as much as all twelve.
PHRASE_LAYERS = 4

# Rows of the text head, which is linear: a text's value is the mean of its sentences', so length cannot enter.
SENTENCE_LEVEL, TEXT_LEVEL, LITERARY, INFORMATIONAL, GENRE = range(5)
# Outputs for each word. They match the labels that prepare.ts writes, and then ANY_READER.
LISTED_LEVEL, COMPLEXITY, HARD_SHARE, IN_CONTEXT, ANY_READER = range(5)


class LevelModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        bert = AutoModel.from_pretrained(BASE)
        width = bert.config.hidden_size
        self.pieces = bert.embeddings.word_embeddings
        self.positions = nn.Embedding.from_pretrained(
            (
                bert.embeddings.position_embeddings.weight[:POSITIONS] + bert.embeddings.token_type_embeddings.weight[0]
            ).data,
            freeze=False,
        )
        self.norm = bert.embeddings.LayerNorm
        self.layers = nn.ModuleList(Layer(layer, bert.config.num_attention_heads) for layer in bert.encoder.layer)
        self.head_features_in = nn.Linear(FEATURES, width, bias=False)
        nn.init.zeros_(self.head_features_in.weight)
        self.head_features = nn.Linear(FEATURES, 64)
        self.head_words = nn.Sequential(nn.Linear(2 * width + 64, 128), nn.GELU(), nn.Linear(128, 5))
        self.head_vector = nn.Linear(2 * width + 64 + 1, VECTOR)
        self.head_text = nn.Linear(VECTOR, 5)
        self.head_phrases = nn.Linear(width + 1, 1)
        self.head_text.bias.data = torch.tensor([2.3, 2.3, 1.0, 1.0, 0.0])
        self.head_phrases.bias.data.fill_(2.3)

    def embed(self, ids: Tensor, features: Tensor) -> Tensor:
        return self.pieces(ids) + 0.1 * self.head_features_in(features)

    def lower(self, embeddings: Tensor, positions: Tensor, mask: Tensor | None = None) -> Tensor:
        x = self.norm(embeddings + self.positions(positions))
        for layer in self.layers[:PHRASE_LAYERS]:
            x = layer(x, mask)
        return x

    def states(self, embeddings: Tensor, features: Tensor, positions: Tensor, mask: Tensor | None = None) -> Tensor:
        """For each piece: the lower layers' state, the top state and its word features."""
        x = lower = self.lower(embeddings, positions, mask)
        for layer in self.layers[PHRASE_LAYERS:]:
            x = layer(x, mask)
        return torch.cat([lower, x, F.gelu(self.head_features(features)).float()], -1)

    def vector(self, mean_state: Tensor, length: Tensor) -> Tensor:
        return self.head_vector(torch.cat([mean_state, length.log() - 3], -1))

    def phrase_score(self, mean_state: Tensor, length: Tensor) -> Tensor:
        lower = mean_state[..., : self.pieces.embedding_dim]
        return self.head_phrases(torch.cat([lower, length.log() - 3], -1))[..., 0]


if __name__ == "__main__":
    tokenizer = json.loads(Path(hf_hub_download(BASE, "tokenizer.json")).read_text())
    Path(sys.argv[1]).write_text(json.dumps(tokenizer | {"truncation": None, "padding": None}))
