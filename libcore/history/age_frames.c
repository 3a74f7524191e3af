#include "history/age_frames.h"

#include "base/memory.h"

void hw_tell_age_title(HwTeller *teller, const HwAge *age, GHashTable *used)
{
    HwNamer *namer = teller->history->society->namer;
    HwWorldCount middle = hw_count_world(teller->history, (age->from + age->to) / 2);
    float centuries = (float)(age->to - age->from + 1) / 100,
          wars = (float)age->counts[HW_WAR] / centuries;
    const char *greatest = hw_nation_name(teller, middle.greatest_nation->nation + 1);
    static const char *const metals[][2] = {{"bronze", "The Age of Bronze"},
                                            {"iron", "The Age of Iron"},
                                            {"mills", "The Age of Coin"},
                                            {"steel", "The Age of Sails"},
                                            {"printing", "The Age of Letters"}};
    const char *metal = "The Quiet Years";
    for (size_t i = 0; age->advance && i < G_N_ELEMENTS(metals); i++) {
        metal = g_str_has_prefix(age->advance->detail, metals[i][0]) ? metals[i][1] : metal;
    }
    float sway = middle.nations > 1 && middle.greatest_nation->towns > 5
                     ? 3.1f * (float)middle.greatest_nation->towns / (float)middle.towns
                     : 0;
    const struct {
        const char *title;
        float fit;
    } titles[] = {
        {"The Age of Hearths", age->first == 0 ? G_MAXFLOAT : 0},
        {hw_compose_name(namer, "The Ascendancy of %s", greatest),
         g_hash_table_contains(used, "ascendancy") ? 0 : sway},
        {hw_compose_name(namer, "The High Noon of %s", greatest),
         g_hash_table_contains(used, greatest) ? 0 : 0.8f * sway},
        {hw_compose_name(namer, "The Peace of %s", greatest), middle.nations == 1 ? 3.0f : 0},
        {"The Age of Empty Streets", 3 * age->plague_share},
        {"The Age of Broken Crowns", (float)age->counts[HW_EXTINCTION] / centuries},
        {"The Sundering", (float)age->counts[HW_REBELLION] / centuries / 1.5f},
        {"The Age of Castles", (float)age->counts[HW_FORTIFICATION] / centuries / 2.2f},
        {"The Age of Spears", wars / 6},
        {"The Long Peace", 1.3f - wars},
        {"The Age of Prophets",
         0.45f * (float)(age->counts[HW_SCHISM] + age->counts[HW_REVELATION])},
        {"The Age of Settlers", (float)age->counts[HW_FOUNDING] / centuries / 5},
        {metal, age->advance ? 1.15f : 0.1f}};
    size_t best = G_N_ELEMENTS(titles) - 1;
    float most = -1;
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        float fit = g_hash_table_contains(used, titles[i].title) ? -1 : titles[i].fit;
        best = fit > most ? i : best;
        most = hw_max(fit, most);
    }
    g_hash_table_add(used, g_strdup(titles[best].title));
    if (g_str_has_suffix(titles[best].title, greatest)) { /* one age for a nation is enough */
        g_hash_table_add(used, g_strdup("ascendancy"));
        g_hash_table_add(used, g_strdup(greatest));
    }
    hw_tell(teller, NULL, age->to > age->from ? "### {title}, {from}–{to}" : "### {title}", "title",
            titles[best].title, "from", hw_year_text(teller, age->from), "to",
            hw_year_text(teller, age->to));
    hw_end_paragraph(teller);
}

HwRealms hw_count_realms(const HwHistory *history, const HwAge *age)
{
    g_autofree int *owners = hw_new0(int, hw_town_count(history->society) + 1);
    g_autofree int *held = hw_new0(int, hw_nation_count(history->society) + 1);
    for (int id = 1;
         id <= (int)history->events->len && hw_event(history, id)->year < MAX(age->from, 2); id++) {
        const HwEvent *event = hw_event(history, id);
        if (event->changes_owner && (age->first > 0 || !event->detail)) {
            held[owners[event->town]]--;
            held[event->owner]++;
            owners[event->town] = event->owner;
        }
    }
    HwRealms realms = {0};
    for (int id = 1; id <= hw_nation_count(history->society); id++) {
        realms.nations += held[id] > 0;
        realms.towns += held[id];
        if (held[id] >= realms.held) {
            realms.tied = held[id] == realms.held;
            realms.greatest = id;
            realms.held = held[id];
        }
    }
    return realms;
}

void hw_tell_setting(HwTeller *teller, const HwAge *age, const HwRealms *before,
                     const HwRealms *now)
{
    if (age->first == 0) {
        hw_tell(teller, NULL,
                now->towns == 1 ? "In the beginning there was one hamlet, alone in the wilderness."
                                : "In the beginning there were {hamlets}, each alone in the "
                                  "wilderness and sure that it was the middle of the world.|"
                                  "The count of years begins with {hamlets}, and nothing between "
                                  "them but beasts and weather.",
                "hamlets", hw_counted(teller, now->towns, "hamlet", "hamlets"));
        hw_end_paragraph(teller);
        return;
    }
    const char *wordings =
        "The age opened on {nations}. {Greatest} was the greatest, with {held} of the world's "
        "{towns}.|"
        "Of the {towns} that then stood, {held} obeyed {greatest}; there were {nations} in all.|"
        "A traveller at this time would have counted {nations} and {towns}, and heard most about "
        "{greatest}, which held {held}.";
    bool led = !before->tied && before->nations > 1;
    if (now->nations == 1) {
        wordings = "All the world's towns obeyed {greatest}.|There was no realm but {greatest}.";
    } else if (now->tied) {
        wordings = "There were now {towns} in {nations}, and no one realm stood above the rest.|"
                   "No crown led the {nations} of this time.";
    } else if (led && before->greatest != now->greatest) {
        wordings =
            "The first place had passed from {former} to {greatest}, which held {held} of the "
            "world's {towns}.|"
            "People who had once feared {former} now feared {greatest}, the largest of {nations}.|"
            "{Greatest}, with {held} towns, had taken the place of {former} at the head of the "
            "nations.";
    } else if (led && now->held < before->held) {
        wordings = "{Greatest} was still the first of {nations}, but it had shrunk from {had} "
                   "towns to {held}.|"
                   "Though down to {held} towns, {greatest} had no equal yet.";
    } else if (led && now->held > before->held) {
        wordings =
            "{Greatest} had grown from {had} towns to {held}, out of {towns} in the world.|"
            "The shadow of {greatest} had lengthened: of {towns}, {held} were now its own.|"
            "There were {nations} now, and all the rest watched {greatest}, with its {held} towns.";
    }
    hw_tell(teller, NULL, wordings, "nations", hw_counted(teller, now->nations, "realm", "realms"),
            "greatest", hw_nation_name(teller, now->greatest), "former",
            hw_nation_name(teller, before->greatest), "held", hw_figure(teller, now->held), "had",
            hw_figure(teller, before->held), "towns",
            hw_counted(teller, now->towns, "town", "towns"));
    const HwCount *city = hw_count_world(teller->history, age->from).greatest_town;
    hw_remark(teller, NULL,
              "No town could match {city}, with its {people} people.|"
              "{City} had {people} people, and thought itself the wonder of the world.|"
              "The largest town was {city}, of some {people} souls.|"
              "Anyone with a fortune to seek went to {city}, where {people} were seeking theirs.|"
              "Some {people} people were crowded into {city}.",
              "city", hw_town_name(teller, city->greatest_town + 1), "people",
              hw_spelled(teller, (double)city->its_people));
    hw_end_paragraph(teller);
}

void hw_tell_routine(HwTeller *teller, const HwAge *age, int wars_told)
{
    int wars = age->counts[HW_WAR] - wars_told;
    gsize start = teller->out->len;
    if (wars > 1) {
        hw_remark(teller, NULL,
                  "There were {wars} other wars, which only the widows remembered.|"
                  "The annals list {wars} more wars, over one border town or another.|"
                  "Between these came {wars} lesser wars.|"
                  "Of {wars} other wars it is enough to say that they were fought.|"
                  "The heralds, who keep count, know of {wars} wars besides.|"
                  "Another {wars} wars must go untold.",
                  "wars", hw_figure(teller, wars));
    }
    if (age->colony) {
        hw_tell(teller, age->colony,
                age->settled == 1
                    ? "The only new town was {town}, founded from {detail} in {year}.|"
                      "Settlers broke new ground just once, at {town} in {year}."
                    : "Settlers founded {count}, among them {town}, in {year}.|"
                      "Of the {count} founded in these years, {town}, settled from {detail} in "
                      "{year}, was to do best.|"
                      "All the while the axe and the plough went on: {count} appeared, {town} the "
                      "chief.|"
                      "{Town} dates from this age, one of {count} on fresh ground.|"
                      "Families who left {detail} in {year} built {town}, the most fortunate of "
                      "the age's {count}.",
                "count", hw_counted(teller, age->settled, "", "towns"));
    }
    if (age->rebuilt > 1) {
        hw_remark(teller, NULL,
                  "Smoke rose again from {count} that had lain in ruins.|"
                  "People went back to {count} long abandoned.",
                  "count", hw_counted(teller, age->rebuilt, "", "towns"));
    }
    float before = hw_count_world(teller->history, age->from).urban,
          after = hw_count_world(teller->history, age->to).urban;
    if (age->to > 4 * HW_SURVEY_YEARS) {
        hw_remark(
            teller, NULL,
            after < before
                ? "The towns ended the age emptier than they began it, with some {people} people.|"
                  "The townspeople had dwindled to about {people}."
                : "By the end of the age some {people} people lived in towns.|"
                  "The townspeople had come to number about {people}.|"
                  "There were now some {people} who lived by streets and markets.",
            "people", hw_spelled(teller, (double)after));
    }
    if (teller->out->len > start) {
        hw_end_paragraph(teller);
    }
}
