"""A directory with the layout of the kernel's /sys, /dev and /proc, for testing `doctor`."""

from buildkit.diagnostics.doctor import diagnose_machine
from buildkit.diagnostics.rules import RuleDatabase
from buildkit.host.gpus import KFD_NODES_PATH

RULE_DATABASE = RuleDatabase()
# (PCI device id, KFD's gfx_target_version)
RX_580 = (0x67DF, 80003)
RX_5700_XT = (0x731F, 100100)
RX_6600 = (0x73FF, 100302)
RX_7900_XTX = (0x744C, 110000)
RADEON_780M = (0x15BF, 110003)
RAPHAEL = (0x164E, 100306)
CEZANNE = (0x1638, 90012)


class FakeHost:
    def __init__(self, root, *gpus):
        self.root, self.gpu_count = root, 0
        self.write_file("proc/sys/kernel/osrelease", "6.8.0-45-generic\n")
        self.write_file("dev/kfd", "")
        self.write_file(f"{KFD_NODES_PATH}/0/properties", "cpu_cores_count 16\nsimd_count 0\n")
        for gpu in gpus:
            self.add_gpu(gpu)

    def write_file(self, relative_path, text):
        (self.root / relative_path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / relative_path).write_text(text)

    def add_gpu(self, gpu, kfd=True, driver="amdgpu", vendor=0x1002, link_flags=1):
        pci_id, version = gpu
        self.gpu_count += 1
        device = f"sys/bus/pci/devices/0000:{self.gpu_count:02x}:00.0"
        attributes = {"vendor": f"{vendor:#06x}", "device": f"{pci_id:#06x}", "class": "0x030000"}
        for name, value in attributes.items():
            self.write_file(f"{device}/{name}", f"{value}\n")
        (self.root / device / "driver").symlink_to(f"../../drivers/{driver}")
        if kfd:
            node, minor = f"{KFD_NODES_PATH}/{self.gpu_count}", 127 + self.gpu_count
            identity = (
                f"gfx_target_version {version}\ndevice_id {pci_id}\nlocation_id {self.gpu_count << 8}\n"
            )
            self.write_file(f"{node}/properties", f"simd_count 64\n{identity}drm_render_minor {minor}\n")
            self.write_file(f"{node}/io_links/0/properties", f"type 2\nflags {link_flags}\n")
            self.write_file(f"dev/dri/renderD{minor}", "")
        return self

    def run_doctor(self, python=None, **environment):
        return diagnose_machine(RULE_DATABASE, environment, python, self.root)


def get_finding(report, finding_id):
    (finding,) = (finding for finding in report.findings if finding.id == finding_id)
    return finding


def list_problem_ids(report):
    """The ids of the errors and warnings."""
    return [finding.id for finding in report.findings if finding.severity != "info"]


def get_recommendation(report):
    """The recommendation for the first GPU."""
    return report.recommendations[0][1]
