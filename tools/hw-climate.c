#include "terrain/climate.h"
#include "world/run.h"

int main(int argc, char **argv) { return hw_stage_main(&hw_climate_stage, argc, argv); }
