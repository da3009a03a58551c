"""Changes to built tables, with the checks that have to notice them."""


def drop_one(table, where="true"):
    return f"delete from {table} where rowid = (select min(rowid) from {table} where {where});"


def finding(dataset, topic):
    return (
        f"insert into landed.findings (dataset, topic, text) values ('{dataset}', '{topic}', 'x');"
    )


#: For each dataset, changes to its tables and the checks that each of them has to break.
BREAKS = {
    "persim": {
        """
        delete from landed.persim_placements where object = 'mug';
        update landed.persim_placements set object = 'key' where object = 'rag' and source_row = 1;
        update participants set participant_id = 'P201' where participant_id = 'P001';
        update judgments set rating = 6 where rating = 5;
        update participant_traits set value = 1.5 where value = 1;
        update participant_attributes set value = '0' where attribute = 'bfi10_1';
        """: """placements objects placement_keys participant_id rigidity big_five bfi_answer
        big_five_off_the_bfi_key judgments_minus_landed_rows""",
        drop_one("participants")
        + "delete from responses where scenario_key = (select min(scenario_key) from scenarios);"
        + "update judgments set rating = null where source_row = 1;"
        + "update participant_traits set value = null where trait = 'openness';"
        + "delete from participant_traits where trait = 'neuroticism';"
        + "delete from participant_attributes where attribute = 'bfi10_2'": """participants
        responses objects_per_participant rigidity big_five traits_per_participant
        bfi_answers_per_participant""",
    },
    "intersocial": {
        """
        delete from landed.intersocial_human where participant_id = 'H001';
        insert into landed.intersocial_human from landed.intersocial_human limit 1;
        update landed.intersocial_human set fit = '1', unfit = '1' where source_row = 1000;
        delete from landed.intersocial_ai where source_row = 1;
        update scenarios set fold = '9', scenario_group = 'new' where scenario_id = 'Q001';
        update scenarios set scenario_group = 'new' where scenario_id = 'Q002';
        update scenarios set scenario_group = null where scenario_group in ('G001', 'G002');
        update candidates set category = null, candidate_id = 'ASK' where category = 'play';
        update responses set is_valid = true, exclusion_reason = null;
        """
        + finding("intersocial", "ai_files_differ")
        + finding("intersocial", "checksums_differ"): """human_judgments humans human_judgment_keys
        rows_with_two_verdicts ai_judgments folds scenarios_per_fold groups groups_in_two_folds
        scenarios_without_group categories candidates_without_category behaviours
        valid_human_responses no_unique_preferred preferred_unfit valid_ai_responses ai_files_differ
        checksums_differ mask_differs_from_judgments judgments_minus_landed_rows""",
        """
        delete from participants where model = 'model_07' or persona = 'INFP';
        delete from responses where scenario_key = (select min(scenario_key) from scenarios);
        delete from scenarios where scenario_key = (select max(scenario_key) from scenarios);
        """
        + drop_one("candidates"): """models personas_per_model ai_responses human_responses
        questions_per_human humans_per_question scenarios candidates
        responses_not_judging_all_candidates""",
    },
    "roboteq": {
        """
        insert into landed.roboteq_annotations from landed.roboteq_annotations limit 1;
        insert into landed.roboteq_selections
            select * replace ('F' as action) from landed.roboteq_selections
            where action = 'A' limit 1;
        update participants set participant_id = 'P11' where participant_id = 'P1';
        update participant_traits set value = 8;
        update responses set status = 'answered';
        """
        + drop_one("images")
        + drop_one("candidates"): """responses annotation_keys abstention_beside_actions
        participant_id robot_trust big_five_and_autonomy empathy empty_responses images
        candidates_per_scenario judgments_minus_landed_rows selections_minus_landed_rows""",
        drop_one("participants")
        + drop_one("scenarios")
        + drop_one("judgments")
        + "delete from participant_traits where trait = 'robot_trust';"
        + "update participant_traits set value = null": """participants scenarios judgments
        traits_per_participant robot_trust big_five_and_autonomy empathy""",
    },
    "housekeep": {
        """
        delete from landed.housekeep_ranks
            where slot = '1' or object = 'guitar' or room_receptacle = 'kitchen|sink';
        delete from predictions where run = 'zs-mlm';
        update scenarios set split = 'dev' where split = 'val';
        update judgments set outcome = null where source_row % 10 = 1;
        """
        + drop_one("predictions")
        + drop_one("scenarios")
        + "delete from responses where response_key % 10 = 0;"
        + finding(
            "housekeep", "unpinned_runs_not_read"
        ): """judgments slots objects room_receptacles
        runs split fit_judgments unfit_judgments implausible_judgments scenarios responses
        all_zero_responses gapped_or_tied_responses runs_with_unscored_candidates
        unpinned_runs_not_read judgments_minus_landed_rows"""
    },
    "socnav1": {
        """
        update landed.socnav1_ratings set rater = 'a' where rater = 'b';
        insert into landed.socnav1_ratings from landed.socnav1_ratings limit 1;
        update judgments set rating = 101 where source_row = 1;
        delete from responses where response_key % 2 = 0;
        """
        + drop_one("scenarios")
        + finding(
            "socnav1", "missing_files"
        ): """judgments participants rating_keys rating scenarios
        scenarios_rated_1_times scenarios_rated_2_times scenarios_rated_3_times missing_files
        scenarios_rated_4_times identifiers_with_two_scenes judgments_minus_landed_rows"""
    },
}
