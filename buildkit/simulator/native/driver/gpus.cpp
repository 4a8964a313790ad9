#include "gpus.h"
#include <cstdio>
#include <cstdlib>

// Without the variable every redirected path fails with ENOTDIR, so a real GPU stays hidden.
const char *get_topology_directory() {
  const char *directory = getenv("BUILDKIT_SIMULATOR_TOPOLOGY");
  return directory && *directory ? directory : "/dev/null";
}

std::deque<Gpu> load_gpus() {
  std::string path = format_text("%s/gpus", get_topology_directory());
  FILE *file = fopen(path.c_str(), "re");
  if (!file) report_stop(StopKind::UNSUPPORTED, format_text("cannot read %s: %m", path.c_str()));
  std::deque<Gpu> gpus;
  for (char line[256], target[32], marketing_name[64]; fgets(line, sizeof line, file);) {
    Gpu &gpu = gpus.emplace_back();
    u32 is_integrated;
    if (sscanf(line, "%31s %u %u %u %u %u %lu %63[^\n]", target, &gpu.gpu_id, &gpu.render_minor, &gpu.device_id,
               &gpu.family_id, &is_integrated, &gpu.vram_bytes, marketing_name) != 8)
      report_stop(StopKind::UNSUPPORTED, format_text("cannot parse line %zu of %s", gpus.size(), path.c_str()));
    gpu.index = gpus.size() - 1;
    gpu.is_integrated = is_integrated;
    gpu.target = target;
    gpu.marketing_name = marketing_name;
  }
  fclose(file);
  return gpus;
}
