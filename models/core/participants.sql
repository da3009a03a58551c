select *, {{ key_of("participant_id") }} as participant_key from ({{ staged("participants") }})
