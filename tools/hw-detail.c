#include "detail/detail.h"
#include "world/run.h"

int main(int argc, char **argv) { return hw_stage_main(&hw_detail_stage, argc, argv); }
