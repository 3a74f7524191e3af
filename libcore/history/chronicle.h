/* A history in prose, as Markdown. */
#pragma once

#include "history/history.h"

GBytes *hw_write_chronicle(const HwHistory *history);

/* For each town, a few sentences for the gazetteer, each after a space. The caller frees them. */
GStrv hw_tell_towns(const HwHistory *history);
