# From a painting to a map, one file a step. Copy it, and change the painting and the options:
#
#     make PAINTING=mine.png SETTLE='--towns 120'
#
# Each step remembers its options, so a change runs only that step and those after it.

PAINTING = island.png
OUT      = out

IMPORT   =
SEALEVEL =
LAKES    =
ERODE    =
CLIMATE  =
RIVERS   =
SETTLE   =
RENDER   = --title "The Sundered Reach"

# The tools of this checkout come first, if it has been built.
export PATH := $(abspath ../build/bin):$(PATH)
SHELL       := /bin/bash
.SHELLFLAGS := -o pipefail -c

VIEWS = relief height water terrain

all: $(OUT)/map.png $(OUT)/map.svg
views: $(VIEWS:%=$(OUT)/%-view.png)
snapshots: $(OUT)/snapshots/drawn

$(OUT)/lakes.tif: $(PAINTING) $(OUT)/PAINTING.options $(OUT)/IMPORT.options $(OUT)/SEALEVEL.options $(OUT)/LAKES.options
	hw-import $< $(IMPORT) | hw-sealevel $(SEALEVEL) | hw-lakes $(LAKES) -o $@

$(OUT)/eroded.tif: $(OUT)/lakes.tif $(OUT)/ERODE.options
	hw-erode $< $(ERODE) -o $@

$(OUT)/rivers.tif: $(OUT)/eroded.tif $(OUT)/CLIMATE.options $(OUT)/RIVERS.options
	hw-climate $< $(CLIMATE) | hw-rivers $(RIVERS) -o $@

$(OUT)/world.tif: $(OUT)/rivers.tif $(OUT)/SETTLE.options
	hw-settle $< $(SETTLE) --sidecars $(OUT)/sidecars -o $@

$(OUT)/map.png $(OUT)/map.svg: $(OUT)/world.tif $(OUT)/RENDER.options
	hw-render $< $(RENDER) -o $@

$(OUT)/%-view.png: $(OUT)/rivers.tif
	hw-render $< --style $* -o $@

# Erosion as it goes, in each working view: 00-relief.png to 11-terrain.png.
$(OUT)/snapshots/drawn: $(OUT)/lakes.tif $(OUT)/ERODE.options
	hw-erode $< $(ERODE) --snapshots $(@D) -o /dev/null
	for step in $(@D)/*.tif; do for view in $(VIEWS); do \
	    hw-render $$step --style $$view -o $${step%.tif}-$$view.png || exit; done; done
	touch $@

# Holds a variable's value, and is touched only when that changes.
$(OUT)/%.options: FORCE | $(OUT)
	$(file >$@.new,$($*))
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

$(OUT):
	mkdir -p $@

clean:
	rm -rf $(OUT)

.PHONY: all views snapshots clean FORCE
.PRECIOUS: $(OUT)/%.options
