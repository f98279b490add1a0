"""Fetches every pretrained model ahead of its first use."""

from newsnav.language import embedder, lexicon, pretrained, reader, reranker
from newsnav.podcast.renderer import renderer_folder
from newsnav.service.models import folder_of
from newsnav.settings import Settings
from newsnav.speech.models import download_models
from newsnav.understanding import meaning


def download_all(settings: Settings) -> None:
    pretrained.spacy_model()
    embedder.model_folder()
    meaning.model()
    reranker.model()
    reader.model(reader.tuning_for(folder_of("ranker", settings.home)))
    lexicon.capitalised()
    download_models(settings)
    for voice in (settings.voice, settings.quotation_voice):
        renderer_folder(voice)
