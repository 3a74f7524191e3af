#include "gis/import.h"
#include "world/run.h"

int main(int argc, char **argv) { return hw_stage_main(&hw_import_stage, argc, argv); }
