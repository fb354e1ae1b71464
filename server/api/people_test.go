package api_test

import (
	"fmt"
	"testing"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/servertest"
)

func TestOrganizersLookAfterTheirPeople(t *testing.T) {
	s := newSite(t, "visibility: private")
	member, team := s.team("Alpha")
	s.Team("Elsewhere")
	s.host.Get(spring+"/people").Expect(200).Has("member.of.alpha@", `"team":"Alpha"`).Lacks("elsewhere")
	s.host.Get(spring + "/people?search=nobody").Expect(200).Has(`"people":[]`)

	s.host.Put(fmt.Sprint(spring, "/teams/", team.ID), `{"name": "Beta", "affiliation": "Lund"}`).Expect(204)
	member.Get(v1+"/me?campaign=spring").Has("Beta", "Lund")

	person := fmt.Sprint(spring, "/people/", s.Viewer(member).UserID)
	confirmed(t, s.host.Delete, person+"/team", "only member of team Beta").Expect(204)
	member.Get(v1 + "/me?campaign=spring").Expect(200).Lacks("Beta")
	confirmed(t, s.host.Delete, person, "lose sight of the campaign").Expect(204)
	member.Get(spring).Expect(404)
}

func TestAdminsGiveRolesAndResetPasswords(t *testing.T) {
	s := newSite(t)
	helper := s.Person("Helper")
	id := s.Viewer(helper).UserID
	organizer, admin := fmt.Sprint(spring, "/organizers/", id), fmt.Sprint(v1, "/admins/", id)
	s.host.Put(organizer, "").Expect(403)
	s.admin.Put(organizer, "").Expect(204)
	helper.Get(spring + "/log").Expect(200)
	s.admin.Delete(organizer).Expect(204)
	helper.Get(spring + "/log").Expect(403)

	confirmed(t, putting(s.admin, ""), admin, "every campaign's gold").Expect(204)
	helper.Get(v1 + "/campaigns/home/people?search=helper").Expect(200).Has(`"admin":true`)
	s.admin.Delete(admin).Expect(204)
	helper.Get(v1 + "/overlaps").Expect(403)

	const address = `{"email": "helper@example.org"}`
	s.host.Post(v1+"/reset-links", address).Expect(403)
	link := servertest.Decode[wire.ResetLink](s.admin.Post(v1+"/reset-links", address).Expect(201))
	s.Visitor().Get(link.Path).Expect(200)

	confirmed(t, s.admin.Delete, fmt.Sprint(v1, "/people/", id), "deleted for good").Expect(204)
	helper.Get(v1 + "/me").Expect(401)
}
