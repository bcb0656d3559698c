# Changes one thing that conformance.divergence rests on, and demands the
# status and the message that must follow.
set(recording
    ${CMAKE_CURRENT_LIST_DIR}/../../../recordings/conformance/divergence.json)
execute_process(COMMAND ${WARPSIM} ${PROGRAM}
  OUTPUT_VARIABLE transcript COMMAND_ERROR_IS_FATAL ANY)

if(SPOILT STREQUAL "result")
  string(REGEX REPLACE "(thread 70 [0-9a-f]+ ->) [0-9a-f]+" "\\1 12345678"
         transcript "${transcript}")
  set(status 1)
  set(words "shfl.idx converged: .* seed . thread 70 [0-9a-f]+ -> 12345678")
elseif(SPOILT STREQUAL "section")
  string(APPEND transcript "== more\n1 -> 2\n")
  set(status 77)
  set(words "more: not recorded")
else()
  set(recording spoilt.json)
  file(WRITE ${recording} "{\"version\": 99}")
  set(status 2)
  set(words "spoilt.json: unknown version 99")
endif()

file(WRITE spoilt_${SPOILT}.txt "${transcript}")
execute_process(
  COMMAND ${CONFORM} compare --recording ${recording}
          -- ${CMAKE_COMMAND} -E cat spoilt_${SPOILT}.txt
  RESULT_VARIABLE got OUTPUT_VARIABLE said ERROR_VARIABLE said)
if(NOT got EQUAL status OR NOT said MATCHES "${words}")
  message(FATAL_ERROR "wanted ${status} and '${words}', got ${got}:\n${said}")
endif()
