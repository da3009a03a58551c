select
    * exclude (participant_id),
    {{ key_of("participant_id") }} as participant_key,
    {{ to_number("source_value") }} as value,
    (value - scale_min) / (scale_max - scale_min) as value_01
from ({{ staged("traits") }})
