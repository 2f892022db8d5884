"""The states and provinces that people put after a city. Babel has no data on them."""

# Each line has some zones, and the code and name of each state that keeps their time. A state that
# is split between zones is on several lines.
STATES = """
America/New_York: CT Connecticut, DE Delaware, DC District of Columbia, DC Washington, FL Florida
America/New_York: GA Georgia, IN Indiana, KY Kentucky, ME Maine, MD Maryland, MA Massachusetts
America/New_York: MI Michigan, NH New Hampshire, NJ New Jersey, NY New York, NC North Carolina
America/New_York: OH Ohio, PA Pennsylvania, RI Rhode Island, SC South Carolina, TN Tennessee
America/New_York: VT Vermont, VA Virginia, WV West Virginia
America/Chicago: AL Alabama, AR Arkansas, FL Florida, IL Illinois, IN Indiana, IA Iowa, KS Kansas
America/Chicago: KY Kentucky, LA Louisiana, MN Minnesota, MS Mississippi, MO Missouri, NE Nebraska
America/Chicago: ND North Dakota, OK Oklahoma, SD South Dakota, TN Tennessee, TX Texas, WI Wisconsin
America/Denver: CO Colorado, ID Idaho, MT Montana, NE Nebraska, NM New Mexico, ND North Dakota
America/Denver: SD South Dakota, TX Texas, UT Utah, WY Wyoming
America/Phoenix: AZ Arizona
America/Los_Angeles: CA California, ID Idaho, NV Nevada, OR Oregon, WA Washington
America/Anchorage: AK Alaska
Pacific/Honolulu: HI Hawaii
America/St_Johns: NL Newfoundland, NL Newfoundland and Labrador
America/Halifax: NB New Brunswick, NS Nova Scotia, PE Prince Edward Island, PEI Prince Edward Island
America/Toronto: ON Ontario, QC Quebec
America/Winnipeg: MB Manitoba
America/Regina: SK Saskatchewan
America/Edmonton: AB Alberta, NT Northwest Territories
America/Vancouver: BC British Columbia
America/Whitehorse: YT Yukon
America/Iqaluit America/Rankin_Inlet America/Cambridge_Bay: NU Nunavut
America/Sao_Paulo: AL Alagoas, AP Amapá, BA Bahia, CE Ceará, DF Distrito Federal, ES Espírito Santo
America/Sao_Paulo: GO Goiás, MA Maranhão, MG Minas Gerais, PA Pará, PB Paraíba, PR Paraná
America/Sao_Paulo: PE Pernambuco, PI Piauí, RJ Rio de Janeiro, RN Rio Grande do Norte, SE Sergipe
America/Sao_Paulo: RS Rio Grande do Sul, SC Santa Catarina, SP São Paulo, TO Tocantins
America/Manaus: AM Amazonas, MT Mato Grosso, MS Mato Grosso do Sul, RO Rondônia, RR Roraima
America/Rio_Branco: AC Acre
America/Mexico_City: CDMX Ciudad de México, DF Distrito Federal, JAL Jalisco, NL Nuevo León
America/Tijuana: BC Baja California
Australia/Sydney: NSW New South Wales, ACT Australian Capital Territory, VIC Victoria, TAS Tasmania
Australia/Brisbane: QLD Queensland
Australia/Adelaide: SA South Australia
Australia/Darwin: NT Northern Territory
Australia/Perth: WA Western Australia
"""
