/* Carom: exact, event-driven collisions. Programs include this header alone. */
#ifndef CAROM_CAROM_H
#define CAROM_CAROM_H

#include <carom/cases.h>
#include <carom/common.h>
#include <carom/document.h>
#include <carom/draw.h>
#include <carom/draw_studies.h>
#include <carom/examples.h>
#include <carom/explore.h>
#include <carom/export.h>
#include <carom/motion.h>
#include <carom/plot.h>
#include <carom/recipe.h>
#include <carom/run.h>
#include <carom/sample.h>
#include <carom/save.h>
#include <carom/system.h>
#include <carom/text.h>
#include <carom/units.h>
#include <carom/verify.h>
#include <carom/world.h>

#endif
