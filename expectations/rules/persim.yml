# One rating per placement, and one judgment per distinct entry of its two lists.
- check: judgments_minus_landed_rows
  kind: rule
  difference: |
    with named as (
        select distinct
            participant_id,
            object,
            task,
            if(task = 'rooms', entry, lower(regexp_replace(entry, '^(?:cs|other)__[\s\pZ]*(.)', '\1')))
        from persim_entries
    )
    select (select count(*) from judgments) - (select count(*) from named)
        - (select count(*) from persim_placements)

# The standard BFI-10 key. That PerSim scales it this way is our inference.
- check: big_five_off_the_bfi_key
  kind: inferred
  faults: |
    with
        bfi_key (trait, reversed, plain) as (
            values
                ('extraversion', 1, 6), ('agreeableness', 7, 2), ('conscientiousness', 3, 8),
                ('neuroticism', 4, 9), ('openness', 5, 10)
        ),
        recomputed as (
            select
                participant_key,
                trait,
                (avg(if(attribute = 'bfi10_' || reversed, 6 - answer, answer)) - 1) / 4 as score
            from (select *, try_cast(value as double) as answer from participant_attributes)
            join bfi_key on attribute in ('bfi10_' || reversed, 'bfi10_' || plain)
            group by all
        )
    select participant_id || ' ' || trait
    from participant_traits
    join recomputed using (participant_key, trait)
    join participants using (participant_key)
    where abs(value - score) > 0.0051
  skip_unless: exists (from participant_attributes where attribute = 'bfi10_10')
