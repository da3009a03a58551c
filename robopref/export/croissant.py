"""`croissant.json`, built with the vocabulary of Croissant 1.0."""

import json
from collections.abc import Sequence
from typing import Any

from robopref.export.card import title
from robopref.export.contents import Contents
from robopref.export.parquet import Table
from robopref.export.provenance import provenance

_TERMS = """
    citeAs column extract field fileObject fileProperty fileSet format includes isLiveDataset
    jsonPath key md5 parentField path recordSet references regex repeated replace samplingRate
    separator source subField transform equivalentProperty"""
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
} | {term: f"cr:{term}" for term in _TERMS.split()}
_TYPES = {
    "BIGINT": "sc:Integer",
    "INTEGER": "sc:Integer",
    "DOUBLE": "sc:Float",
    "BOOLEAN": "sc:Boolean",
    # The only binary column holds thumbnails.
    "BLOB": "sc:ImageObject",
}


def write_croissant(contents: Contents, manifest: dict[str, Any], tables: Sequence[Table]) -> None:
    origin = provenance(contents)
    datasets = manifest["datasets"]
    description = [
        "Judgments of what robots should do, in common tables. See README.md.",
        *(f"{d['dataset']} is synthetic." for d in datasets if d["is_synthetic"]),
        *(f"Do not redistribute {d['dataset']}." for d in datasets if not d["is_redistributable"]),
    ]
    metadata = {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": "robopref-" + "-".join(contents.datasets),
        "description": " ".join([f"{title(manifest)}.", *description]),
        "version": manifest["built_by_version"],
        **origin,
        "citeAs": "\n".join(d["citation"] or d["title"] for d in datasets),
        "distribution": [_file_set(table) for table in tables],
        "recordSet": [_record_set(table) for table in tables],
    }
    contents.write("croissant.json", json.dumps(metadata, indent=2, ensure_ascii=False) + "\n")


def _file_set(table: Table) -> dict[str, Any]:
    return {
        "@type": "cr:FileSet",
        "@id": f"{table.name}-files",
        "name": f"{table.name}-files",
        # mlcroissant validates the registered type, application/vnd.apache.parquet, but cannot
        # read it.
        "encodingFormat": "application/x-parquet",
        "includes": f"{table.name}/*.parquet",
    }


def _record_set(table: Table) -> dict[str, Any]:
    fields = [
        {
            "@type": "cr:Field",
            "@id": f"{table.name}/{column.name}",
            "name": column.name,
            "description": column.description,
            "dataType": _TYPES.get(column.type, "sc:Text"),
            "source": {
                "fileSet": {"@id": f"{table.name}-files"},
                "extract": {"column": column.name},
            },
        }
        for column in table.columns
    ]
    return {
        "@type": "cr:RecordSet",
        "@id": table.name,
        "name": table.name,
        "description": table.description,
        "field": fields,
    }
