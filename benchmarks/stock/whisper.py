"""faster-whisper on Whisper's base model, in int8."""

from tempfile import TemporaryDirectory

from ctranslate2.converters import TransformersConverter
from faster_whisper import WhisperModel


def load(threads):
    with TemporaryDirectory() as folder:
        converter = TransformersConverter("openai/whisper-base", copy_files=["tokenizer.json"])
        converter.convert(folder, quantization="int8", force=True)
        model = WhisperModel(folder, compute_type="int8", cpu_threads=threads)
    return lambda samples, **options: "".join(segment.text for segment in model.transcribe(samples, **options)[0])
