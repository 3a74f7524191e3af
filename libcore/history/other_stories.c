/* Plagues, hunger, disasters, faiths and discoveries. */
#include "history/stories.h"

static void tell_epidemic(HwTeller *teller, const HwStory *story)
{
    const HwEvent *first = story->first, *worst = first, *return_of = NULL;
    g_autoptr(GHashTable) towns = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < story->events->len; i++) {
        const HwEvent *event = story->events->pdata[i];
        worst = event->dead > worst->dead ? event : worst;
        return_of = !g_hash_table_add(towns, &teller->history->towns[event->town - 1]) && !return_of
                        ? event
                        : return_of;
    }
    int count = (int)g_hash_table_size(towns);
    hw_tell(teller, first,
            "In {year} the {detail} appeared in {town}.|"
            "The {detail} of {year} was first seen in the poorest streets of {town}.|"
            "A traveller sickened at an inn in {town} in {year}, and within a month the whole town "
            "had the {detail}.|"
            "Nobody knows how the {detail} got into {town} in {year}.");
    if (count > 1) {
        hw_tell(teller, first,
                count < 5 ? "It spread little, touching only {count}.|Only {count} had it."
                          : "Those who fled carried it with them, to {count} in all.|"
                            "It went wherever trade went, and reached {count}.|"
                            "One after another, {count} barred their gates too late.",
                "count", hw_counted(teller, count, "town", "towns"));
    }
    if (worst != first) {
        hw_tell(teller, worst,
                "{Town} suffered most, and buried {dead}.|"
                "In {town} alone {dead} died.|"
                "Grass grew in the streets of {town}, where it took {dead}.");
    }
    if (return_of) {
        hw_tell(teller, return_of,
                "In {year}, when it had been almost forgotten, it came back to {town} for the "
                "children.|"
                "{Town} had it a second time in {year}.");
    }
    hw_tell(teller, NULL,
            "It killed some {all}.|"
            "The dead were reckoned at {all}.|"
            "By the time it burned out, {all} were dead.",
            "all", hw_spelled(teller, story->dead));
}

static void tell_disaster(HwTeller *teller, const HwStory *story)
{
    static const char *const wordings[][2] = {
        {"fire", "A fire that started in a bakehouse in {year} ran through {town} for three days, "
                 "and killed {dead}.|"
                 "In the dry summer of {year} {town} burned, and {dead} with it.|"
                 "An overturned lamp burned {town} in {year}; {dead} did not get out."},
        {"flood",
         "In the spring of {year} the river came over the walls of {town}, and drowned {dead}.|"
         "The flood of {year} carried off the bridges of {town}, and {dead} of its people.|"
         "It rained for forty days in {year}, and {dead} drowned in {town}."},
        {"storm",
         "One night in {year} a gale drove the sea through {town}; {dead} were never seen again.|"
         "The great storm of {year} left ships in the streets of {town}, and {dead} dead."},
        {"earthquake", "The ground shook under {town} in {year}, and {dead} died in their houses.|"
                       "In {year} an earthquake threw down half of {town} and buried {dead}."},
        {"landslide", "In {year} the mountain above {town} gave way, on top of {dead} people."}};
    for (size_t i = 0; i < G_N_ELEMENTS(wordings); i++) {
        if (hw_has_detail(story->first, wordings[i][0])) {
            hw_tell(teller, story->first, wordings[i][1]);
        }
    }
    if (!teller->last) {
        hw_tell(teller, story->first, "{Town} was wrecked by the {detail} of {year}.");
    }
    if (hw_story_event(story, HW_DESTRUCTION)) {
        hw_tell(teller, story->first,
                "The living took it for a judgement, and left.|"
                "Nobody had the heart to rebuild.|"
                "{Nation} struck the place from its tax rolls.|"
                "The survivors took what they could carry to other towns.");
    }
}

static void tell_advance(HwTeller *teller, const HwEvent *event)
{
    static const char *const sequels[][2] = {
        {"bronze", "Within a few lifetimes no chief was taken seriously without it, and the tin "
                   "roads were worth fighting for."},
        {"iron", "It put an axe in every farmer's hand, and a spear in every levy's; the first "
                 "castles were not long in following."},
        {"mills",
         "Taxes could now be counted instead of carted, and the towns grew as never before."},
        {"steel", "No coast was now too far off to be traded with, or raided."},
        {"printing",
         "Rulers and priests soon found that they could no longer choose what was known."}};
    hw_tell(teller, event,
            "The world owes {detail} to the craftsmen of {town}, about the year {year}.|"
            "About {year}, under {person}, {nation} became the first people to have {detail}.|"
            "It was at {town}, about {year}, that {detail} first came into use.|"
            "Of all that happened in {nation} under {person}, what lasted was the coming of "
            "{detail}, in {year}.|"
            "Travellers to {town} in {year} brought home word of something new: {detail}.");
    for (size_t i = 0; i < G_N_ELEMENTS(sequels); i++) {
        if (g_str_has_prefix(event->detail, sequels[i][0])) {
            hw_tell(teller, event, sequels[i][1]);
        }
    }
}

static const HwFaith *faith_of(const HwHistory *history, const HwEvent *event)
{
    const HwFaith *faith = &g_array_index(history->annals->faiths, HwFaith, 0);
    while (faith->name != event->detail) {
        faith++;
    }
    return faith;
}

static void tell_faith(HwTeller *teller, const HwEvent *event)
{
    const HwFaith *faith = faith_of(teller->history, event);
    const char *mother =
        faith->parent < 0
            ? ""
            : g_array_index(teller->history->annals->faiths, HwFaith, faith->parent).name;
    hw_tell(
        teller, event,
        event->kind == HW_REVELATION
            ? "In {year} {person} came back to {town} from {site}, speaking of {god}, {title}. "
              "That was the beginning of {detail}, whose faithful {rite}.|"
              "{Detail} traces itself to {person} of {town}, who in {year} heard {god}, {title}, "
              "at {site}.|"
              "{Person} of {town} fasted at {site} in {year}, and was answered by {god}, {title}. "
              "To this day the people of {detail} {rite}.|"
              "At {site}, near {town}, {person} raised the first altar to {god}, {title}, in "
              "{year}; those who came to it became {detail}."
            : "In {year} {person} preached in {town} that {mother} had forgotten what {god} "
              "wanted. Those who listened became {detail}, and {rite}.|"
              "{Mother} split in {year}, when {person} of {town} refused to take orders from its "
              "far-off elders and founded {detail}. Each has called the other heretics ever since.|"
              "{Detail} began in {year} as a quarrel in {town} about the proper worship of {god}. "
              "{Person} lost the argument, and left {mother} with a great following.|"
              "{Person} was cast out of {mother} in {year}, and all {town} went too. They are "
              "{detail}, and their holy place is {site}.",
        "god", faith->god, "title", faith->title, "site", faith->site, "rite", faith->rite,
        "mother", mother);
}

void hw_tell_story(HwTeller *teller, const HwStory *story, bool great)
{
    static const char *const plain[HW_EVENT_KINDS] = {
        [HW_FAMINE] = "The harvest failed in {nation} in {year}, and {dead} townspeople starved, "
                      "most of all in {town}.|"
                      "In {year} there was not bread enough for {town} and the towns around it; "
                      "{dead} died before the next harvest.|"
                      "In {nation} they call {year} the year of bark bread. It cost {dead} lives.|"
                      "The bread gave out in {nation} in {year}. The poor of {town} ate the seed "
                      "corn, then the thatch, and {dead} died in the realm.|"
                      "Famine came to {nation} in {year}, and took {dead}.|"
                      "In {year} the country people stopped bringing grain to {town}, having none; "
                      "the famine killed {dead}.",
        [HW_SEA_LANE] = "In {year} boats from {detail} crossed the open water and founded {town}, "
                        "the first colony over the sea.",
        [HW_CLEARING] = "By {year} {town} had felled the last of the forest within a day's walk of "
                        "its walls, the first city to do so.",
        [HW_MARKET_OPENING] = "The first true market opened at {town}, about {year}, and for the "
                              "first time there were people who grew none of their own food.",
        [HW_DEFECTION] = "In {year} {town}, which saw more of {nation} than of {other}, quietly "
                         "changed masters.",
        [HW_INDEPENDENCE] =
            "In {year} {nation} sent no tribute to {other}, and none was ever sent again.|"
            "{Nation} threw off the overlordship of {other} in {year}.",
        [HW_ABSORPTION] = "In {year} the line of {other} failed, and its overlord, {person} of "
                          "{nation}, inherited the whole without a blow.|"
                          "{Person} of {nation} tired of ruling {other} at second hand, and "
                          "annexed it in {year}.|"
                          "{Other} had been a vassal so long that few noticed when, in {year}, "
                          "{person} made it a province of {nation}.",
        [HW_CONVERSION] =
            "In {year} {person} of {nation} was received into {detail}, and the court thought it "
            "wise to follow.|"
            "{Nation} went over to {detail} in {year}, because {person} did.|"
            "Preachers of {detail} reached the court of {nation}, and in {year} won the ear of "
            "{person}.|"
            "The old gods of {nation} were put away in {year}, when {person} embraced {detail}."};
    const HwEvent *first = story->first;
    if (first->kind == HW_WAR || first->kind == HW_REBELLION) {
        hw_tell_war(teller, story, great);
    } else if (first->kind == HW_EPIDEMIC) {
        tell_epidemic(teller, story);
    } else if (first->kind == HW_DISASTER) {
        tell_disaster(teller, story);
    } else if (first->kind == HW_ADVANCE) {
        tell_advance(teller, first);
    } else if (first->kind == HW_REVELATION || first->kind == HW_SCHISM) {
        tell_faith(teller, first);
    } else if (plain[first->kind]) {
        hw_tell(teller, first, plain[first->kind]);
    }
}

void hw_tell_in_brief(HwTeller *teller, const HwStory *story)
{
    static const char *const briefs[HW_EVENT_KINDS] = {
        [HW_EPIDEMIC] = "{Detail} from {town} kills {all}.|An outbreak of {detail} kills {all}.",
        [HW_FAMINE] = "Famine kills {all} in {nation}.|{Nation} starves, and {all} die.",
        [HW_DISASTER] = "A great {detail} lays {town} waste.|{Town} is wrecked by {detail}.",
        [HW_ADVANCE] = "{Nation} is the first to have {detail}.|{Town} gives the world {detail}.",
        [HW_REVELATION] = "{Detail} arises at {town}.",
        [HW_SCHISM] = "{Detail} breaks away from its mother faith.",
        [HW_SEA_LANE] = "{Nation} plants the first colony over the sea.",
        [HW_CLEARING] = "{Town} clears the first great forest.",
        [HW_MARKET_OPENING] = "The first market opens, at {town}.",
        [HW_DEFECTION] = "{Town} leaves {other} for {nation}.",
        [HW_INDEPENDENCE] = "{Nation} frees itself from {other}.",
        [HW_ABSORPTION] = "{Nation} inherits {other}.",
        [HW_CONVERSION] = "{Nation} turns to {detail}."};
    if (briefs[story->first->kind]) {
        hw_tell(teller, story->first, briefs[story->first->kind], "all",
                hw_spelled(teller, story->dead));
    } else if (story->first->kind == HW_WAR || story->first->kind == HW_REBELLION) {
        hw_tell_war_in_brief(teller, story);
    }
}
