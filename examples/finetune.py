"""Fine-tune a transformer to label a task's pairs, score it on dev, and submit its run on test.

    pip install . torch transformers datasets accelerate     # in a clone of ddiboard
    python examples/finetune.py --task ddi2013
    python examples/finetune.py --task ddi2013 --server https://ddi.example.org --submit "First try"

It suits every detection and classification task. To submit, run `ddiboard login` first.
"""

import argparse
import tempfile

from datasets import Dataset
from transformers import AutoModelForSequenceClassification, AutoTokenizer, Trainer, TrainingArguments, set_seed

import ddiboard

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("--task", default="ddi2013")
parser.add_argument("--server", help="load the task from this URL, and not from those built in")
parser.add_argument("--submit", metavar="NAME", help="send the run on test, under this name")
parser.add_argument("--model", default="microsoft/BiomedNLP-BiomedBERT-base-uncased-abstract")
parser.add_argument("--epochs", type=float, default=3)
parser.add_argument("--learning-rate", type=float, default=2e-5)
parser.add_argument("--batch-size", type=int, default=16)
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()

train = ddiboard.load(args.task, "train", server=args.server, unit="pair")
dev = ddiboard.load(args.task, "dev", server=args.server)
# A test split that is not out yet should stop the script before it trains.
test = ddiboard.load(args.task, "test", server=args.server) if args.submit else None
labels = sorted({pair.label for pair in train})

set_seed(args.seed)
tokenizer = AutoTokenizer.from_pretrained(args.model)
model = AutoModelForSequenceClassification.from_pretrained(args.model, id2label=dict(enumerate(labels)))


def marked(pair: ddiboard.Pair) -> str:
    """A sentence has many pairs, so show the model which is meant: @ the first @ and # the second #."""
    marks = [(pair.e1.start, "@ "), (pair.e1.end, " @"), (pair.e2.start, "# "), (pair.e2.end, " #")]
    text = pair.text
    for offset, mark in sorted(marks, reverse=True):
        text = text[:offset] + mark + text[offset:]
    return text


def encoded(pairs: ddiboard.Split[ddiboard.Pair]) -> Dataset:
    tokens = tokenizer([marked(pair) for pair in pairs], truncation=True, max_length=256)
    return Dataset.from_dict(dict(tokens))


def predict(pairs: ddiboard.Split[ddiboard.Pair]) -> dict[str, str]:
    classes = trainer.predict(encoded(pairs)).predictions.argmax(axis=-1)
    return {pair.id: labels[number] for pair, number in zip(pairs, classes, strict=True)}


with tempfile.TemporaryDirectory() as scratch:
    trainer = Trainer(
        model=model,
        processing_class=tokenizer,
        train_dataset=encoded(train).add_column("labels", [labels.index(pair.label) for pair in train]),
        args=TrainingArguments(
            output_dir=scratch,
            num_train_epochs=args.epochs,
            learning_rate=args.learning_rate,
            per_device_train_batch_size=args.batch_size,
            per_device_eval_batch_size=64,
            seed=args.seed,
            save_strategy="no",
            report_to="none",
        ),
    )
    trainer.train()
    print(ddiboard.score(predict(dev), dev))
    if test is not None:
        description = f"Fine-tuned on train for {args.epochs:g} epochs, with marks around the two mentions."
        print(ddiboard.submit(predict(test), test, name=args.submit, description=description, pretrained=args.model))
