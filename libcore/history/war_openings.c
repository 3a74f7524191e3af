/* How a war or a rising began. */
#include "history/stories.h"

static void tell_revolt(HwTeller *teller, const HwEvent *rising)
{
    hw_tell(
        teller, rising,
        "{Other} was still reeling from {cause} when, in {year}, {town} rose against it.|"
        "While {other} was distracted by {cause}, {town} saw its chance, and in {year} turned out "
        "the governor.|"
        "{Other} had been shaken by {cause}, and in {year} {town} shut its gates on the tax "
        "gatherers.|"
        "In {year}, with {other} weakened by {cause}, the elders of {town} renounced their oaths.|"
        "{Other} might have kept {town} but for {cause}. The town rebelled in {year}.|"
        "By {year} {town} had grown too proud to take orders from a distant court, and it broke "
        "with {other}.|"
        "{Town} had long paid more to {other} than it got back. In {year} it stopped paying.|"
        "In {year} a riot in the market of {town} became a rising against {other}.|"
        "The lords of {other} seldom came as far as {town}, and in {year} they found its gates "
        "closed.|"
        "The bells of {town} rang all one night in {year}, and by morning the garrison of {other} "
        "was gone.|"
        "{Other} sent to {town} for its taxes in {year}, and got back the collector, tied to his "
        "mule.");
}

void hw_tell_rising(HwTeller *teller, const HwStory *story, bool great)
{
    const HwEvent *rising = story->first, *birth = hw_story_event(story, HW_NATIONHOOD);
    int followers = hw_story_count(story, HW_DEFECTION);
    const char *more = followers == 1
                           ? hw_town_name(teller, hw_story_event(story, HW_DEFECTION)->town)
                           : hw_counted(teller, followers, "", "other towns");
    bool restored = birth && birth->detail;
    if (!great && followers > 0) {
        hw_tell(
            teller, rising,
            restored
                ? "In {year} {town} and {more} threw off {other} and revived the name of {nation}.|"
                  "{Nation} returned to the map in {year}, when {town} led {more} out of {other}.|"
                  "The revolt of {year} at {town} took {more} from {other}, and made a realm of "
                  "{nation} once more.|"
                  "{Other} had thought {nation} dead, until {town} and {more} declared for it in "
                  "{year}.|"
                  "{Other} lost {town} and {more} in {year}, to rebels who remembered {nation}.|"
                  "The sleep of {nation} ended in {year}, with a rising against {other} by {town} "
                  "and {more}.|"
                  "A pretender, {person}, raised the flag of {nation} at {town} in {year}, and "
                  "{more} deserted {other} for it."
                : "In {year} {town} and {more} broke from {other}, and called themselves {nation}.|"
                  "There was a new name on the map in {year}: {nation}, where {town} and {more} "
                  "would obey no more orders from {other}.|"
                  "{Nation} was carved out of {other} in {year}, by {town} and {more}.|"
                  "{Town} revolted against {other} in {year}, and with {more} made up the new "
                  "realm of {nation}.",
            "more", more);
        return;
    }
    tell_revolt(teller, rising);
    hw_tell(teller, rising,
            restored
                ? "The old banners of {nation} came out of hiding, and {person} was crowned "
                  "beneath them.|"
                  "The rebels took back the name of {nation}, and found an heir to it in {person}.|"
                  "{Nation}, which had lived on only in songs, had a throne again, and {person} "
                  "sat on it.|"
                  "There were those who had never stopped drinking to {nation}, and now they "
                  "proclaimed it, with {person} at its head.|"
                  "An old crown was fetched from a temple vault, and {nation} lived again under "
                  "{person}.|"
                  "{Person}, who claimed the blood of the old rulers of {nation}, was given their "
                  "crown."
                : "The rebels called their country {nation}, and made {person} its first ruler.|"
                  "So began {nation}, under {person}.|"
                  "Out of the uproar came a realm, {nation}, and a ruler, {person}.|"
                  "The ringleader took the style of {person}, and named the new realm {nation}.|"
                  "Needing a name and a ruler, the townspeople settled on {nation} and {person}.");
    if (followers > 1) {
        hw_tell(
            teller, rising,
            "{More} followed within the year.|Before winter {more} had declared for the rebels.|"
            "The revolt ran along the roads, and took {more} with it.|"
            "Riders went out to the neighbours, and {more} said yes.|"
            "{More} did not wait to be asked.|"
            "The example was not lost on {more}.|"
            "{Other} lost {more} as fast as the news could travel.",
            "more", more);
    }
}

/* Looks back to the last war between the same two nations. */
static void tell_old_scores(HwTeller *teller, const HwEvent *war)
{
    const HwHistory *history = teller->history;
    const HwEvent *end = NULL;
    int wars = 0;
    for (int i = 0; i < war->war - 1; i++) {
        const HwEvent *began = hw_event(history, hw_war(history, i)->began);
        if (hw_war(history, i)->ended &&
            MIN(began->nation, began->other) == MIN(war->nation, war->other) &&
            MAX(began->nation, began->other) == MAX(war->nation, war->other)) {
            end = hw_event(history, hw_war(history, i)->ended);
            wars++;
        }
    }
    if (!end || hw_in_paragraph(teller)) {
        return;
    }
    int gap = war->year - end->year;
    const char *years = hw_counted(teller, gap, "year", "years"),
               *last = hw_year_text(teller, end->year);
    bool sore = end->kind == HW_SURRENDER && gap < 120;
    hw_remark(
        teller, war,
        "{Nation} had not forgotten being made to beg for peace in {shame}.|"
        "For {smart} the children of {nation} had been taught the terms that {other} imposed on "
        "it.|"
        "The surrender of {shame} still rankled in {nation}.|"
        "{Nation} had humbled {other} in {pride}, and supposed that it could do so again.|"
        "The victory of {pride} had only sharpened the appetite of {nation}.|"
        "The peace between {nation} and {other} lasted just {short}.|"
        "Veterans of the last war between {nation} and {other}, which ended in {lately}, lived to "
        "see the next.|"
        "{Nation} and {other} had not fought for {long}, and had forgotten what it was like.|"
        "After {long} of peace, the forts between {nation} and {other} had been let fall down.|"
        "{Nation} and {other} had already fought {often}, and knew the roads.|"
        "By now war with {other} was a habit in {nation}, which had tried it {often}.",
        "shame", hw_if(sore && end->nation == war->nation, last), "smart",
        hw_if(sore && end->nation == war->nation, years), "pride",
        hw_if(sore && end->other == war->nation, last), "short", hw_if(gap < 45, years), "lately",
        hw_if(gap < 45, last), "long", hw_if(gap > 200, years), "often",
        hw_if(wars > 4, hw_times(teller, wars)));
}

void hw_tell_outbreak(HwTeller *teller, const HwEvent *war)
{
    static const char *const openings[][2] = {
        {"weakness", "{Other} was in no state to fight after {cause}, which was all the reason "
                     "{person} of {nation} needed in {year}.|"
                     "In {year}, hearing that {other} was laid low by {cause}, {person} led "
                     "{nation} over the border.|"
                     "It was a jackal's war: in {year}, before {other} had got over {cause}, "
                     "{nation} fell on it.|"
                     "{Nation} had waited years for {other} to stumble, and in {year} {person} "
                     "judged that it had.|"
                     "Spies told {person} of {nation} in {year} that {other} could not man its "
                     "walls, and {war} followed.|"
                     "{Other} was already on its knees when {nation} attacked it in {year}."},
        {"revenge",
         "The people of {town} spoke the tongue of {nation} and paid their taxes to {other}. In "
         "{year} {person} set out to bring them home.|"
         "Losing {town} was a wound that would not close, and in {year} {person} of {nation} went "
         "to win it back from {other}.|"
         "{Person} of {nation} was raised on tales of lost {town}, and in {year} marched against "
         "{other} to recover it.|"
         "The maps of {nation} still showed {town} as its own. In {year} {person} invaded {other} "
         "to make them true.|"
         "In {year} {nation} went to war with {other} for {town}, which had once been its own.|"
         "Exiles from {town} haunted the court of {nation} until, in {year}, they got their war "
         "with {other}."},
        {"faith",
         "In {year} the priests of {nation} declared that {other} worshipped a false god, and "
         "{person} gave them their war.|"
         "{War} began in {year}, when pilgrims from {nation} were turned away at {town}.|"
         "{Person} of {nation} vowed in {year} to break the altars of {other}, starting at {town}.|"
         "{Nation} called it a holy war when it attacked {other} in {year}, though the army made "
         "straight for the warehouses of {town}.|"
         "A dream told {person} of {nation}, in {year}, that heaven was tired of {other}.|"
         "A preacher from {nation} was stoned at {town} in {year}, and an army came to ask {other} "
         "why."},
        {"ambition",
         "{Person} of {nation} wanted {town}, and {other} would not sell. In {year} the bargaining "
         "stopped.|"
         "A dispute over the tolls of {town} grew, in {year}, into {war}, with {nation} the first "
         "to march.|"
         "In {year} {person} of {nation}, who had a full treasury and no patience, invaded "
         "{other}.|"
         "Cattle raids round {town} gave {person} of {nation} a pretext, in {year}, for war with "
         "{other}.|"
         "An old claim to {town} was dusted off in {year} by {person} of {nation}, and {war} "
         "followed.|"
         "Nobody in {other} knew what offence it had given when, in {year}, the army of {nation} "
         "came down the road to {town}.|"
         "{Person} of {nation} sent {other} a bundle of arrows in {year}, and followed it in "
         "person.|"
         "The nobles of {nation} had more sons than land, and in {year} {person} pointed them at "
         "{other}.|"
         "In {year} {nation} demanded {town} of {other}, in terms that were meant to be refused."}};
    if (hw_has_met(teller, war) &&
        hw_remark(
            teller, war,
            "{Person} was not done. In {year} the armies of {nation} marched against {other}.|"
            "The same {person} led {nation} against {other} in {year}.|"
            "Peace did not suit {person}, who in {year} turned {nation} on {other}.")) {
        return;
    }
    tell_old_scores(teller, war);
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++) {
        if (hw_has_detail(war, openings[i][0])) {
            hw_tell(teller, war, openings[i][1]);
        }
    }
}
