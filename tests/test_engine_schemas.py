import pytest
from problems import about, attitudes, event, opinion, reason, reasoner

from implicata.engine.reasoner import Reasoner
from implicata.rules.library import load_rules

FELLING = event("fell", "firm", "-", "oak") + "animate(firm); substantial(fell);"
SMOG = (
    event("spread", "mill", "+", "smog")
    + "animate(mill); substantial(spread);"
    + "connotation(smog, -); opining(smog); voice(smog, writer);"
)


def test_dislike_of_tolerating_harm_reaches_victim_culprit_and_bystander():
    outcome = reason(FELLING + "sentiment(writer, -, sentiment(town, +, fell))")
    assert attitudes(outcome) == {"oak": "+", "firm": "-", "town": "-", "fell": "-"}
    for belief in (
        "sentiment(firm, -, oak)",
        "sentiment(town, +, firm)",
        "believes(town, +, sentiment(firm, -, oak))",
    ):
        assert outcome.ask(f"believes(writer, +, {belief})")


def test_a_connotation_reaches_the_event_the_intent_and_the_agent():
    outcome = reason(SMOG)
    assert attitudes(outcome) == {"smog": "-", "spread": "-", "mill": "-"}
    assert attitudes(outcome, "mill") == {"smog": "+"}
    assert outcome.ask("sentiment(writer, -, intends(mill, spread))")
    assert outcome.ask("agrees(writer, -, mill, good(+, smog))")
    assert outcome.ask("sentiment(writer, -, sentiment(mill, +, smog))")
    assert outcome.ask("sentiment(writer, +, sentiment(mill, +, smog))") is None


def test_the_long_way_to_the_agent_through_spaces_agrees_with_the_short_one():
    long_way = Reasoner(load_rules(disabled=["event-to-agent"]), depth=2)
    outcome = reason(SMOG, long_way)
    assert attitudes(outcome) == attitudes(reason(SMOG))
    used = [claim.rule for claim in outcome.proof(about(outcome, "mill")).walk()]
    assert used[:4] == [
        "agreement-to-person",
        "judging-a-sentiment",
        "intent-to-sentiment",
        "action-to-intent",
    ]


@pytest.mark.parametrize("stated", ["sentiment(writer, +, cut)", "sentiment(writer, -, fares)"])
def test_sentiment_passes_between_an_event_and_its_theme_and_on_to_its_cause(stated):
    outcome = reason(event("cut", "plan", "-", "fares") + stated)
    assert attitudes(outcome) == {"cut": "+", "fares": "-", "plan": "+"}


def test_blaming_an_insult_defends_its_target():
    outcome = reason(opinion("scolds", "Ana", "-", "mocks") + opinion("mocks", "Bo", "-", "choir"))
    assert attitudes(outcome, "Ana") == {"mocks": "-", "choir": "+", "Bo": "-"}


def test_only_a_sense_with_an_effect_passes_sentiment_to_the_theme():
    passing = "sentiment(writer, -, pass); agent(pass, voters); animate(voters); theme(pass, it);"
    assert attitudes(reason(passing + "effect(pass, +)")) == {"pass": "-", "voters": "-", "it": "-"}
    assert attitudes(reason(passing)) == {"pass": "-"}


def test_an_accident_says_nothing_about_the_agent():
    outcome = reason(SMOG + "unintended(spread)")
    assert attitudes(outcome) == {"smog": "-", "spread": "-"}
    assert not any("mill" in state.claim for state in outcome.states())


def test_each_link_of_an_influencer_chain_keeps_its_own_agent():
    stopping = event("stop", "court", "-", "fell") + "animate(court); sentiment(writer, +, stop)"
    found = attitudes(reason(FELLING + stopping))
    assert found == {"stop": "+", "court": "+", "fell": "-", "firm": "-", "oak": "+"}


def test_an_agent_answers_for_failing_and_not_for_what_it_failed_to_do():
    failing = event("fail", "firm", "-", "save") + event("save", "firm", "+", "oak")
    outcome = reason(failing + "animate(firm); substantial(save); sentiment(writer, -, fail)")
    assert attitudes(outcome) == {"fail": "-", "firm": "-", "save": "+", "oak": "+"}
    assert attitudes(outcome, "firm") == {}


def test_routine_acts_negated_acts_and_questions_show_no_intent():
    assert attitudes(reason(FELLING), "firm") == {"oak": "-"}
    assert attitudes(reason(FELLING.replace("substantial(fell)", "")), "firm") == {}
    assert attitudes(reason(FELLING + "negated(fell)"), "firm") == {}
    assert attitudes(reason(FELLING + "unasserted(fell)"), "firm") == {}


def test_not_reverses_the_effect():
    assert attitudes(reason(FELLING + "negated(fell); sentiment(writer, +, fell)"))["oak"] == "+"


def test_quoted_words_belong_to_the_speaker():
    outcome = reason(SMOG.replace("writer", "Ana"))
    assert attitudes(outcome) == {}
    assert attitudes(outcome, "Ana") == {"smog": "-", "spread": "-", "mill": "-"}
    assert outcome.ask("believes(Ana, +, sentiment(mill, +, smog))")


def test_two_mentions_of_one_speaker_are_one_holder():
    said = event("cut", "plan", "-", "fares", voice="Ana") + "sentiment(she, -, fares);"
    assert attitudes(reason(said), "Ana") == {}
    assert attitudes(reason(said + "entity(she, Ana)"), "Ana") == {"cut": "+", "plan": "+"}


def test_nobody_disagrees_with_themself():
    regret = opinion("regrets", "Ana", "-", "mocks") + opinion("mocks", "she", "-", "choir")
    assert attitudes(reason(regret + "entity(she, Ana)"), "Ana") == {"mocks": "-"}


def test_judging_a_belief_or_a_demand_takes_a_side_on_it():
    outcome = reason(
        "sentiment(Ana, -, believes(Bo, +, flood)); sentiment(Cy, +, urges(Bo, -, go))"
    )
    assert outcome.ask("believes(Ana, -, flood)")
    assert outcome.ask("urges(Cy, -, go)")
    assert (attitudes(outcome, "Ana"), attitudes(outcome, "Cy")) == ({"Bo": "-"}, {"Bo": "+"})


def test_nothing_is_inferred_under_a_disbelief():
    told = FELLING.replace("voice(fell, writer)", "")
    assert any("purpose" in s.claim for s in reason(told + "believes(Ana, +, fell)").states())
    assert len(reason(told + "believes(Ana, -, fell)").states()) == 1


def test_dislike_of_a_person_reaches_their_deeds_only_if_switched_on():
    text = FELLING + opinion("o", "writer", "-", "firm")
    assert attitudes(reason(text)) == {"firm": "-"}
    assert attitudes(reason(text, Reasoner(load_rules(enabled=["person-to-deeds"]))))["oak"] == "+"


def test_a_stated_attitude_beats_a_stronger_inferred_opposite():
    outcome = reason(FELLING + "sentiment(writer, -, fell); sentiment(writer, +, firm) 0.75")
    assert attitudes(outcome) == {"fell": "-", "firm": "+", "oak": "+"}


def test_a_conflict_is_reported_and_is_no_premise():
    torn = "sentiment(writer, -, fell) 0.9; sentiment(writer, +, fell) 0.88"
    assert attitudes(reason(FELLING + torn)) == {"fell": "±"}


def test_a_circle_of_derivations_adds_no_strength():
    outcome = reason(FELLING + "sentiment(writer, +, oak) 0.8")
    assert about(outcome, "oak").strength == 0.8
    weights = {rule.name: rule.weight for rule in reasoner().rules.active}
    assert about(outcome, "fell").strength == pytest.approx(0.8 * weights["theme-to-event"])


def test_the_reader_minds_harm_to_good_things_even_where_the_writer_only_reports():
    outcome = reason(FELLING + "connotation(oak, +)")
    assert attitudes(outcome) == {}
    assert attitudes(outcome, "reader") == {"fell": "-", "firm": "-"}


def test_a_divisive_topic_gives_the_reader_a_conflict():
    outcome = reason(FELLING + "connotation(oak, +) 0.8; connotation(oak, -) 0.8")
    assert attitudes(outcome, "reader") == {"fell": "±"}


def test_being_punished_does_not_portray_anyone_well():
    fined = event("fine", "regulator", "-", "Acme") + "animate(Acme); substantial(fine)"
    assert attitudes(reason(fined), "reader").get("Acme") != "+"


def test_praise_that_clashes_with_the_facts_is_blame_and_the_proof_shows_the_clash():
    praise = opinion("thanks", "writer", "+", "firm") + "ironic(thanks) 0.35;"
    assert attitudes(reason(FELLING + praise))["firm"] == "+"
    outcome = reason(FELLING + praise + "connotation(oak, +)")
    assert attitudes(outcome)["firm"] == "-"
    assert '"fell" is bad news' in str(outcome.proof(about(outcome, "firm")))


def test_a_derivation_is_shown_in_preference_to_a_higher_learned_score():
    judged = FELLING + "judged(writer, +, oak) 0.99;"
    alone = about(reason(judged), "oak")
    assert (alone.basis, alone.derived_strength) == ("learned", 0)
    both = about(reason(judged + "sentiment(writer, -, fell) 0.75"), "oak")
    assert (both.basis, both.rule, both.strength) == ("inferred", "event-to-theme", 0.99)
    assert 0.6 < both.derived_strength <= 0.75


def test_without_implicatures_stated_and_learned_attitudes_remain():
    text = FELLING + opinion("o", "writer", "-", "fell") + "judged(reader, -, firm) 0.8"
    outcome = reason(text, Reasoner(load_rules(implicatures=False)))
    assert [c[:2] for c in outcome.conclusions] == [("reader", "firm"), ("writer", "fell")]
