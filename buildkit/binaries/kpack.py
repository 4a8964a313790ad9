"""kpack archives, which store the device code that was split out of host libraries."""

from dataclasses import dataclass

from buildkit.binaries.region import CorruptBinaryError, Region, open_msgpack

MAGIC = b"KPAK"
REFERENCE_SECTION = ".rocm_kpack_ref"

# The target ids of each bundle. A key is a library's name, with the suffix "#N" for its Nth bundle.
type TableOfContents = dict[str, frozenset[str]]


@dataclass(frozen=True)
class KpackReference:
    library_name: str
    # Glob patterns, relative to the library's directory.
    archive_patterns: tuple[str, ...]


def read_reference(section: Region) -> KpackReference:
    with open_msgpack(section, "the kpack reference") as unpacker:
        fields = unpacker.unpack()
        patterns = (path.replace("@GFXARCH@", "*") for path in fields["kpack_search_paths"])
        return KpackReference(str(fields["kernel_name"]), tuple(map(str, patterns)))


def read_table_of_contents(region: Region) -> TableOfContents:
    version, offset = region.unpack_struct("<IQ", len(MAGIC), "the kpack header")
    if version != 1:
        raise CorruptBinaryError(f"kpack version {version} is unknown")
    description = "the kpack table of contents"
    with open_msgpack(region.get_suffix(offset, description), description) as unpacker:
        table = unpacker.unpack()
        # Bounds checks only: the code objects are not read.
        for blob in table.get("blobs", ()):
            region.get_subregion(blob["offset"], blob["size"], "a kpack blob")
        region.get_subregion(table.get("zstd_offset", 0), table.get("zstd_size", 0), "the kpack data")
        return {str(name): frozenset(map(str, targets.keys())) for name, targets in table["toc"].items()}


def collect_bundles(reference: KpackReference, tables: list[TableOfContents]) -> tuple[frozenset[str], ...]:
    """The target ids of each of the library's bundles, merged across `tables`."""
    bundles: TableOfContents = {}
    for table in tables:
        for key, targets in table.items():
            if reference.library_name in (key, key.rpartition("#")[0]):
                bundles[key] = bundles.get(key, frozenset()) | targets
    return tuple(bundles.values())
